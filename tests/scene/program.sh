#!/usr/bin/env bash
# The navgrid program, as a shell runs it. Usage: program.sh NAVGRID
set -uo pipefail

navgrid=$(realpath "$1")
fixtures=$(realpath "$(dirname "$0")/fixtures")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$fixtures"/*/* "$work"
cd "$work" || exit 1

fail() {
    echo "FAILED ${FUNCNAME[-2]}: $*" >&2
    touch "$work/failed"
}

# exits STATUS WORD...: leaves standard output in `out` and standard error in `err`.
exits() {
    "$navgrid" "${@:2}" >out 2>err
    local status=$?
    ((status == $1)) || fail "'${*:2}' exits $status, not $1: $(cat err)"
}

has() {
    grep -qF -- "$2" "$1" || fail "no '$2' in: $(head -c 600 "$1")"
}

# refuses CAUSE WORD...
refuses() {
    exits 2 "${@:2}"
    has err "$1"
    [[ ! -s out ]] || fail "'${*:2}' wrote to standard output"
}

earlier_file_is_whole_and_alone() {
    [[ $(cat kept/paths.json) == earlier && $(ls -A kept) == paths.json ]] || fail "kept holds: $(ls -A kept)"
}

every_command_writes_json_that_parses() {
    for words in "path version-1.yaml --prepare --timings" "grid version-1.yaml --at 3 --agent cart" \
        "simulate version-1.yaml --dt 0.5" "field small.json --goal 2,1 --goal -2,1 --range 2" "bench room.scen" \
        "bench version-1.yaml --prepare" \
        "bench doors.scen --prepare" "path Assets/Level.unity --radius 0.4 --height 1 --smooth curve" \
        "path floor.yaml --frame ros --queries robot.tsv"; do
        read -ra split <<<"$words"
        exits 0 "${split[@]}" -o result.json
        cat result.json >>all.json && echo , >>all.json
    done
    exits 0 convert version-1.yaml -o result.json
    echo "[$(cat all.json result.json)]" | python3 -m json.tool >/dev/null || fail "the JSON does not parse"
}

a_model_is_input_to_every_command() {
    local ends=(--start "6,1" --goal "6,2.5,1")
    exits 0 path deck.obj "${ends[@]}" -o direct.json
    has err "the start of path 1 has 2 floors, at y = 0, 2.5; the lowest is taken"
    exits 0 convert deck.obj "${ends[@]}" -o deck.yaml
    has deck.yaml "start: [6, 1], goal: [6, 2.5, 1], agent: body"
    exits 0 path deck.yaml -o converted.json
    cmp -s direct.json converted.json || fail "converting changes the path"
    exits 0 simulate deck.obj "${ends[@]}"
    has out "arrived at (6, 2.5, 1)"
    exits 0 bench deck.obj "${ends[@]}"
    exits 0 field deck.obj --goal 6,1 -o field.png
    has err "the goal 6,1 has 2 floors"
    exits 0 grid - -o grid.json <deck.obj
    python3 -m json.tool grid.json >/dev/null || fail "the JSON does not parse"
    refuses "deck.obj is the scene's own model" path deck.yaml -o deck.obj
    refuses "only for a model" path deck.yaml --up z
    refuses "deck.obj: radius and margin come to 300 cells" grid deck.obj --cell-size 0.001 --world-size 1,1
    has err "see --cell-size"
    refuses "--up must be y or z" grid deck.obj --up x
    refuses "--scale must be one number" grid deck.obj --scale 1,2
}

flags_change_the_body_on_ground() {
    local ends=(--start "6,1" --goal "6,2.5,1")
    exits 1 path deck.obj "${ends[@]}" --max-slope 30
    exits 1 path deck.obj "${ends[@]}" --skip ramp
    exits 1 path ground.yaml --max-slope 30
    exits 1 path ground.yaml "${ends[@]}" --max-slope 30
    exits 0 convert deck.obj --radius 0.6 --height 1 --slope-cost 3 --scale 1,2,1
    has out "node_radius: 0.1"
    has out "scale: [1, 2, 1]"
    has out "{name: body, radius: 0.6, height: 1, slope_cost: 3}"
    exits 0 convert ground.yaml --agent guard --step 0.1 --ground all
    has out "height: 1.8, step: 0.1, max_slope: 42"
    has out "ground: all"
    refuses "need an agent or ground" path small.json --step 0.3
}

where_a_body_cannot_stand_is_explained() {
    exits 1 path ground.yaml --start 4,4 --goal 6,2.5,1.95 --agent guard
    has err "the start of path 1 is blocked: at (4, 0, 4) something that is not ground is in the way (obstacle 3, 'crate')"
    has err "the goal of path 1 is blocked: at (6, 2.5, 1.95) a ledge is too near"
    exits 0 grid deck.obj --skip "yard,upper deck" --max-slope 10
    has err "nothing can be stood on: the ground is too steep at 100% of the places tried"
    has err "give --up z"
    exits 0 grid deck.obj --scale 0.01
    has err "very small for a body of radius 0.3"
}

what_cuts_a_goal_off_is_explained() {
    local command slope
    for command in path simulate; do
        exits 1 $command deck.obj --start 6,0,1 --goal 6,2.5,1 --max-slope 10
        has err "path 1 is cut off by a steep slope between ("
    done
    slope=$(sed -n 's/.*--max-slope \([0-9.]*\) would open it$/\1/p' err)
    exits 0 path deck.obj --start 6,0,1 --goal 6,2.5,1 --max-slope "$slope"
    exits 1 path deck.obj --start 6,0,1 --goal 6,2.5,1 --max-slope "$((slope - 1))"
    cat >locked.yaml <<'END'
world: {size: [10, 4], node_radius: 0.1}
agents: [{name: guard, radius: 0.3}]
obstacles: [{type: box, position: [0, 0, 0], size: [1, 2, 4], cost: 1, layer: doors, name: gate}]
paths: [{start: [-4, 0], goal: [4, 0], agent: guard, avoid: [doors]}]
END
    exits 1 path locked.yaml
    has err "path 1 is cut off by an area that it avoids (obstacle 1, 'gate') between ("
    ! grep -q 'too coarse' err || fail "finer cells are advised for a locked door"
}

one_who_is_blocked_has_not_arrived() {
    cat >corridor.yaml <<'END'
world: {size: [20, 1], origin: [0, 0, 0], node_radius: 0.05, edge: wall}
crowd: true
agents: [{name: a, radius: 0.4}]
paths:
  - {start: [3, 0.5], goal: [10, 0.5], agent: a}
  - {start: [1, 0.5], goal: [19.5, 0.5], agent: a, speed: 1}
  - {start: [19.5, 0.5], goal: [0.5, 0.5], agent: a}
END
    exits 1 simulate corridor.yaml --format json
    has out '"state": "blocked"'
    sed -i 's/agent: a}/agent: a, count: 900000}/' corridor.yaml
    refuses "1800001 walkers" simulate corridor.yaml
}

the_exit_status_tells_whether_every_path_was_found() {
    exits 0 path - --start -2,-1 --goal=2,-1 <small.json
    has out "path: found"
    exits 1 path small.json --start -2,-1 --goal 9,9
    has out goal_outside
    exits 1 simulate small.json --duration 1
    exits 1 field small.json --goal 0.5,0.5
    exits 0 field small.json --goal 0.5,0.5 --within 2
    sed 's/2\.00/3/' room.scen >wrong.scen
    exits 1 bench room.map wrong.scen
    has out "2 queries, 1 wrong"
}

help_has_examples() {
    for command in "" path grid simulate field convert bake view bench; do
        exits 0 $command --help
        has out Examples:
    done
    exits 0 --version
    has out "navgrid "
}

bad_usage_is_refused_with_its_cause() {
    refuses "give a command"
    refuses "did you mean 'path'" pth small.json
    refuses "did you mean --smooth" path small.json --smoth line
    refuses "does not apply" grid small.json --threads 2
    refuses "needs an input" path
    refuses "needs a value" path small.json --start
    refuses "go together" path small.json --start 0,0
    refuses "not both" path small.json --start 0,0 --goal 1,1 --queries commas.csv
    refuses "not both" path version-1.yaml --agent cart --radius 1
    refuses "goes with --radius" path small.json --height 1
    refuses "at least one --goal" field small.json
    refuses "whole number" path small.json --threads 1.5
    refuses "two numbers" grid small.json --world-size 3
    refuses "must be one of" grid small.json --format svg
    refuses "the ending of" path small.json -o paths.xyz
    refuses "should end in .yaml" convert small.json -o level.map
    refuses "has no paths" path room.map
    refuses "classic" path small.json --classic --radius 1
    refuses "--frame ros" path floor.yaml --start 0,3,0 --goal 0,3
}

no_input_is_written_over() {
    refuses "is the input" path small.json -o small.json
    refuses "is the input" path small.json --queries commas.csv -o commas.csv
    refuses "is the input" bench room.scen --format text -o room.scen
    refuses "is the input" convert version-1.yaml -o version-1.yaml
    refuses "own map" grid floor.yaml --format png -o floor.pgm
}

# converts_to_the_same INPUT [FLAG...]
converts_to_the_same() {
    exits 0 path "$@" --frame ros -o direct.json
    for ending in yaml json; do
        exits 0 convert "$@" --frame ros -o "converted.$ending"
        exits 0 path "converted.$ending" --frame ros --format json
        cmp -s out direct.json || fail "$* gives other paths as $ending"
    done
}

a_converted_input_gives_the_same_paths() {
    converts_to_the_same version-1.yaml --smooth curve
    converts_to_the_same Assets/Level.unity --radius 0.4 --height 1
    converts_to_the_same room.map --queries room.scen
    converts_to_the_same floor.yaml --queries robot.tsv
    converts_to_the_same small.json --start -2,-1 --goal 2,-1,2.5
    has out ",2.5]]"
}

a_floor_on_the_mask_is_warned_of() {
    exits 0 grid Assets/Level.unity --unwalkable Default
    has err "('Ground') blocks every cell"
    has err "use an agent"
    exits 0 grid Assets/Level.unity --unwalkable Default --radius 0.4 --origin -7,-1,-5
    has err "raise the grid"
}

threads_change_no_byte() {
    for format in text json csv obj svg png; do
        exits 1 path version-1.yaml --queries many.csv --format $format --threads 1
        mv out single
        exits 1 path version-1.yaml --queries many.csv --format $format --threads 5
        cmp -s out single || fail "$format differs"
    done
    exits 0 bake farm.yaml --threads 1 -o single.nav
    exits 0 bake farm.yaml --threads 5 -o several.nav
    cmp -s single.nav several.nav || fail "the baked files differ"
}

a_baked_file_gives_the_paths_of_its_source() {
    exits 0 bake farm.yaml -o farm.nav
    for words in "path --format json" "path --format json --at 3" "simulate --format csv --dt 0.5"; do
        read -ra split <<<"$words"
        exits 1 "${split[@]}" farm.yaml
        mv out wanted
        exits 1 "${split[@]}" farm.nav
        cmp -s out wanted || fail "'$words' differs"
    done
    refuses sparse field farm.nav --goal 2,2
    refuses sparse bake farm.yaml --algorithm astar -o farm.nav
}

a_failed_write_leaves_the_earlier_file() {
    (
        ulimit -f 8
        exits 2 path version-1.yaml --queries many.csv -o kept/paths.json
    )
    has err "cannot write kept/paths.json"
    echo earlier >earlier.nav
    (
        ulimit -f 2
        exits 2 bake farm.yaml -o earlier.nav
    )
    [[ $(cat earlier.nav) == earlier ]] || fail "a failed bake replaces the earlier file"
    refuses "cannot read" path absent.yaml -o kept/paths.json
    earlier_file_is_whole_and_alone
}

a_full_disk_and_a_closed_pipe_are_failures() {
    "$navgrid" path version-1.yaml --queries many.csv --format json 2>err | true
    ((PIPESTATUS[0] == 2)) || fail "a closed pipe goes unnoticed"
    [[ -w /dev/full ]] || return
    "$navgrid" grid small.json >/dev/full 2>err && fail "a full disk goes unnoticed"
    "$navgrid" --version >/dev/full 2>err && fail "a full disk goes unnoticed by --version"
}

an_interruption_leaves_the_earlier_file() {
    mkfifo slow.yaml
    for signal in INT TERM; do
        # A shell's background job would ignore Ctrl-C.
        env --default-signal=INT "$navgrid" path slow.yaml -o kept/paths.json &
        # This waits until the program reads its input, which is after it has opened its output.
        exec 3>slow.yaml
        [[ $(ls -A kept) == *.tmp* ]] || fail "no output is under way"
        kill -s $signal $!
        wait $! && fail "it did not stop"
        exec 3>&-
        earlier_file_is_whole_and_alone
    done
}

a_picture_of_several_agents_shows_the_slimmest_ones_cells() {
    cat >bodies.yaml <<END
world: {size: [10, 10], node_radius: 0.5}
obstacles: [{type: box, position: [0, -0.5, 0], size: [10, 1, 10]}]
agents: [{name: ox, radius: 1}, {name: cat, radius: 0.2}]
paths: [{start: [-4, 0, 0], goal: [4, 0, 0], agent: ox}, {start: [-4, 0, 2], goal: [4, 0, 2], agent: cat}]
END
    exits 0 path bodies.yaml
    has out "0 blocked for cat"
}

a_world_with_no_walkable_cell_is_warned_of() {
    printf 'type octile\nheight 1\nwidth 2\nmap\n@@\n' >solid.map
    exits 0 grid solid.map
    has err "every cell is blocked"
}

a_scenario_without_lengths_is_checked_for_paths_alone() {
    printf 'version 1\n0 room.map 5 3 0 0 4 0 0\n0 room.map 5 3 0 0 2 0 0\n' >robots.scen
    exits 1 bench robots.scen
    has out "2 queries, 1 wrong"
    has err "every length as 0"
}

bench_times_a_scenes_own_paths() {
    cat >gap.yaml <<'END'
world: {size: [9, 5], node_radius: 0.25, origin: [0, 0, 0], edge: wall}
obstacles: [{type: box, position: [4.5, 0, 3.5], size: [1, 4, 3]}]
agents: [{name: cat, radius: 0.3}, {name: ox, radius: 1.2}]
paths:
  - {start: [1.75, 1.25], goal: [6.75, 1.25], agent: cat}
  - {start: [1.75, 1.25], goal: [6.75, 1.25], agent: ox}
END
    exits 1 bench gap.yaml --format json
    has out '{"queries": 2, "wrong": 1, "mean_us": '
    has out '"prepare_ms": 0.000, "edit_ms": 0.000, "found": 1, "length": 5,'
    exits 0 bench gap.yaml --radius 0.3 --smooth line --prepare
    has out "2 queries, 2 found"
    ! grep -qF " 0.000 ms to prepare" out || fail "nothing was prepared"
    exits 1 bench gap.yaml --agent cat --algorithm dijkstra --max-expansions 1
    has out "2 queries, 0 found"
    exits 0 bench room.map --queries room.scen
    refuses "has no paths" bench room.map
    refuses "is the input" bench gap.yaml --format text -o gap.yaml
}

bench_knows_a_scenario_by_any_name() {
    cp room.scen scenario.yaml
    exits 0 bench scenario.yaml
    has out "2 queries, 0 wrong"
    refuses "--radius does not apply" bench room.scen --radius 0.3
}

no_svg_attribute_passes_a_megabyte() {
    awk 'BEGIN { print "P1 600 600"; for (n = 0; n < 360000; n++) print (n >= 600 && n % 2) }' >stripes.pbm
    exits 0 path stripes.pbm --start 0.5,0.5 --goal 599.5,0.5 --spacing 0.005 -o stripes.svg
    (($(wc -L <stripes.svg) < 1000000)) || fail "a line is too long"
    (($(grep -o v1h stripes.svg | wc -l) == 599 * 300)) || fail "cells are missing"
    has stripes.svg '599.5,0.5"><title>'
}

the_man_page_has_every_flag_of_the_help() {
    "$navgrid" --man | sed 's/\\-/-/g' >page
    for command in path grid simulate field convert bake view bench; do
        for flag in $("$navgrid" $command --help | grep -o '^  --[a-z-]*'); do
            grep -qF "&$flag\\fR" page || fail "the man page lacks $flag"
        done
    done
    has page "text (default), json, csv, obj"
}

output_to_an_open_stream_keeps_what_is_there() {
    for stream in /dev/stdout /dev/fd/1; do
        echo earlier >log
        "$navgrid" grid room.map --format map -o $stream >>log
        [[ $(head -n 2 log) == $'earlier\ntype octile' ]] || fail "$stream leaves: $(cat log)"
    done
}

replacing_a_file_keeps_links_and_its_owner() {
    mkdir links
    ln -s ../later.map links/dangling.map
    exits 0 grid room.map -o links/dangling.map
    [[ -L links/dangling.map ]] || fail "the link is gone"
    has later.map "type octile"
    ln -s circle.map circle.map
    refuses "cannot write circle.map" grid room.map -o circle.map
    ((EUID == 0)) || return
    chown 1234:2345 later.map
    chmod 666 later.map
    exits 0 grid room.map -o later.map
    [[ $(stat -c %u:%g:%a later.map) == 1234:2345:666 ]] || fail "the owner is lost"
    # A writer who may not give files away.
    setpriv --bounding-set -chown true 2>/dev/null || return
    setpriv --bounding-set -chown "$navgrid" grid room.map --format json -o later.map
    [[ $(stat -c %u:%g:%a later.map) == 1234:2345:666 ]] || fail "the owner is lost to another writer"
    has later.map '"rows"'
}

# gate_of_width GAP
gate_of_width() {
    awk -v gap="$1" 'BEGIN {
        print "world: {size: [8, 8], node_radius: 0.5}\npaths: [{start: [-3, 0], goal: [3, 0]}]\nobstacles:"
        for (side = -1; side <= 1; side += 2)
            print "- {type: box, size: [0.5, 2, 4], position: [0, 1, " side * (2 + gap / 2) "]}"
    }' >gate.yaml
}

finer_cells_are_advised_only_where_they_help() {
    gate_of_width 0.9
    for command in path simulate; do
        exits 1 $command gate.yaml --radius 0.3
        has err "too coarse"
        exits 0 $command gate.yaml --radius 0.3 --node-radius "$(sed 's/.*--node-radius //' err)"
    done
    gate_of_width 0.55
    exits 1 path gate.yaml --radius 0.3
    [[ ! -s err ]] || fail "a gate that is too narrow gets: $(cat err)"
    exits 1 path room.map --start 0.5,0.5 --goal 4.5,0.5 --radius 0.6
    ! grep -q node-radius err out || fail "a tile map gets advice"
}

mkdir kept
echo earlier >kept/paths.json
awk 'BEGIN {
    print "start_x,start_z,goal_x,goal_z"
    for (n = 0; n < 1500; n++) print n % 15 - 7 "," n % 7 - 3 "," n % 11 - 5 "," n % 5 - 2
}' >many.csv

every_command_writes_json_that_parses
a_model_is_input_to_every_command
flags_change_the_body_on_ground
where_a_body_cannot_stand_is_explained
what_cuts_a_goal_off_is_explained
one_who_is_blocked_has_not_arrived
the_exit_status_tells_whether_every_path_was_found
help_has_examples
bad_usage_is_refused_with_its_cause
no_input_is_written_over
a_converted_input_gives_the_same_paths
a_floor_on_the_mask_is_warned_of
a_picture_of_several_agents_shows_the_slimmest_ones_cells
a_world_with_no_walkable_cell_is_warned_of
a_scenario_without_lengths_is_checked_for_paths_alone
bench_times_a_scenes_own_paths
bench_knows_a_scenario_by_any_name
no_svg_attribute_passes_a_megabyte
the_man_page_has_every_flag_of_the_help
output_to_an_open_stream_keeps_what_is_there
replacing_a_file_keeps_links_and_its_owner
finer_cells_are_advised_only_where_they_help
threads_change_no_byte
a_baked_file_gives_the_paths_of_its_source
a_failed_write_leaves_the_earlier_file
a_full_disk_and_a_closed_pipe_are_failures
an_interruption_leaves_the_earlier_file
[[ ! -e failed ]]
