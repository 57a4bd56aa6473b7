/* Valid JSON that libyaml would reject. */
#ifndef NG_IO_YAML_JSON_H
#define NG_IO_YAML_JSON_H

#include "scene/io/source.h"

/* Rewrites those parts of decoded content in place. Every line and column stays where it is. */
void ng_yaml_accept_json(source *from);

#endif
