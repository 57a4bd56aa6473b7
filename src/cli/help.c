/* The commands' names, their help, and the man page. */
#include "cli/flags.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *operands, *summary, *examples;
} commands[COMMAND_COUNT] = {
    {"path", "INPUT", "find paths and export them",
     "  navgrid path scene.yaml\n"
     "  navgrid path scene.yaml --start -4,-4 --goal 4,4 --radius 0.4 --smooth curve -o route.svg\n"
     "  navgrid path castle.glb --start 2,0,3 --goal 9,4.5,1 --step 0.3 --smooth line\n"
     "  navgrid path level.map --queries level.map.scen --prepare -o paths.json\n"},
    {"grid", "INPUT", "export the walkable flags, or as OBJ the navigation mesh",
     "  navgrid grid scene.yaml\n"
     "  navgrid grid Assets/Scenes/Level.unity -o level.png\n"
     "  navgrid grid castle.glb --radius 0.4 -o mesh.obj\n"},
    {"simulate", "INPUT", "walk each path through the scene's events",
     "  navgrid simulate doors.yaml\n"
     "  navgrid simulate doors.yaml --dt 0.1 -o tracks.csv\n"},
    {"field", "INPUT --goal POINT", "cost and direction to the nearest goal, from every cell",
     "  navgrid field scene.yaml --goal 4,4 --goal -4,4 -o field.png\n"},
    {"convert", "INPUT -o FILE", "write any input as a scene file",
     "  navgrid convert Assets/Scenes/Level.unity -o level.yaml\n"
     "  navgrid convert plan.png --cell-size 0.05 -o plan.yaml\n"},
    {"view", "[INPUT]", "open the 3D viewer and editor",
     "  navgrid view\n"
     "  navgrid view scene.yaml\n"
     "  navgrid view scene.yaml --screenshot scene.png --size 1600x900 --top\n"},
    {"bench", "INPUT | [MAP] SCEN", "time a scene's paths, or check and time a scenario",
     "  navgrid bench scene.yaml --radius 0.4 --smooth line\n"
     "  navgrid bench Aurora.map Aurora.map.scen --prepare\n"
     "  navgrid bench changing.scen --format json\n"},
    {"bake", "INPUT -o FILE.nav", "build a sparse world once, so that it opens at once",
     "  navgrid bake land.yaml -o land.nav\n"
     "  navgrid bake city.glb --radius 0.4 -o city.nav\n"},
};

const char *command_name(command which) {
    return commands[which].name;
}

static const char inputs[] = "INPUT is a scene (YAML or JSON; - for standard input), a model (OBJ, glTF, GLB, FBX,\n"
                             "DAE, STL or PLY), a Unity scene, a ROS map, a Moving AI map, an image or a baked file.\n";
static const char exit_status[] = "0 if every path was found, 1 if some were not, 2 for bad usage or input.\n";

static void print_overview(void) {
    puts("navgrid finds paths through 3D scenes.\n\nUsage: navgrid COMMAND [FLAGS]\n");
    for (int n = 0; n < COMMAND_COUNT; n++)
        printf("  %-9s %-19s %s\n", commands[n].name, commands[n].operands, commands[n].summary);
    printf("\n%s\nExamples:\n"
           "  navgrid path scene.yaml\n"
           "  navgrid path depot.yaml --frame ros --start 2,3 --goal 25,10 --radius 0.3 -o route.csv\n"
           "  navgrid view castle.glb\n"
           "  navgrid view Assets/Scenes/Level.unity\n\n"
           "Exit status: %sSee also: navgrid COMMAND --help, navgrid --version, man navgrid\n",
           inputs, exit_status);
}

static void print_formats(command which) {
    for (uint32_t format = 0, listed = 0; ng_format_name(format); format++) {
        if (formats_of(which) >> format & 1) printf(listed++ ? ", %s" : "%s (default)", ng_format_name(format));
    }
}

static void print_flag(int number, command which) {
    enum { COLUMN = 24 };
    flag_info info = describe_flag(number);
    int used = printf("  %s %s", info.name, info.values);
    printf("%s%*s%s", used < COLUMN ? "" : "\n", used < COLUMN ? COLUMN - used : COLUMN, "", info.help);
    if (number == FLAG_FORMAT) print_formats(which);
    puts(number == FLAG_GOAL && which == COMMAND_FIELD ? "; repeat it for more goals" : "");
}

void print_help(command which) {
    if (which == COMMAND_COUNT) {
        print_overview();
        return;
    }
    printf("navgrid %s: %s\n\nUsage: navgrid %s %s [FLAGS]\n\n", commands[which].name, commands[which].summary,
           commands[which].name, commands[which].operands);
    for (int number = 0; *describe_flag(number).name; number++) {
        if (describe_flag(number).commands >> which & 1) print_flag(number, which);
    }
    printf("\nExamples:\n%s", commands[which].examples);
}

/* In roff, a bare dash is a hyphen, and a dot at the start of a line is a request. */
static void print_roff(const char *before, const char *words, const char *after) {
    printf("%s\\&", before);
    for (; *words; words++) printf(*words == '-' ? "\\%c" : "%c", *words);
    fputs(after, stdout);
}

static void print_man_flag(int number) {
    flag_info info = describe_flag(number);
    print_roff(".TP\n\\fB", info.name, "\\fR ");
    print_roff("", info.values, "\n");
    print_roff("", *info.help ? info.help : "one of the command's formats", "\n.br\n");
    for (int which = 0, listed = 0; which < COMMAND_COUNT; which++) {
        if (info.commands >> which & 1) printf("%s%s", listed++ ? ", " : "(", commands[which].name);
    }
    puts(")");
}

void print_man_page(void) {
    printf(".TH NAVGRID 1 \"\" \"navgrid %s\" \"User Commands\"\n.nh\n.ad l\n", ng_version());
    puts(".SH NAME\nnavgrid \\- find paths through 3D scenes\n.SH SYNOPSIS\n.B navgrid\nCOMMAND [FLAGS]");
    print_roff(".SH DESCRIPTION\n", inputs, "Y is up, and a POINT is x,y,z or x,z.\n.SH COMMANDS\n");
    for (command which = 0; which < COMMAND_COUNT; which++) {
        printf(".TP\n\\fB%s\\fR ", commands[which].name);
        print_roff("", commands[which].operands, "\n");
        print_roff("", commands[which].summary, formats_of(which) ? ", as " : "");
        print_formats(which);
        print_roff("\n.EX\n", commands[which].examples, ".EE\n");
    }
    puts(".SH OPTIONS\nEach is followed by the commands that take it.");
    for (int number = 0; *describe_flag(number).name; number++) print_man_flag(number);
    print_roff(".SH EXIT STATUS\n", exit_status, ".SH SEE ALSO\nThe manual, in the docs folder of the source.\n");
}
