/* The flags that choose, make and change agents. */
#ifndef NG_CLI_AGENTS_H
#define NG_CLI_AGENTS_H

#include "cli/arguments.h"

/* Gives the scene's paths the agent that the flags call for. `chosen` gets it too, or NG_NO_AGENT. */
ng_status apply_agent_flags(const arguments *self, ng_scene *scene, uint32_t *chosen, ng_error *error);

#endif
