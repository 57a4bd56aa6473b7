/* One Unity file into objects. YAML parsers reject its headers, so each document's body is parsed alone. */
#ifndef NG_IMPORT_UNITY_PARSE_H
#define NG_IMPORT_UNITY_PARSE_H

#include "scene/import/unity/unity.h"

/* The source is decoded already. */
ng_status ng_unity_parse(unity_project *project, unity_asset *asset, source *from);

#endif
