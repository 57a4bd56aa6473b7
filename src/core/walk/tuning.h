/*
 * The constants that shape how walkers and crowds move. Only MOST_OVERLAP and MOST_SPEEDUP are promised in the manual.
 * A change to any other changes the pinned hashes, and no promise.
 */
#ifndef NG_WALK_TUNING_H
#define NG_WALK_TUNING_H

/* Planning. */

/* A route must cost under this share of what is left, less a cell, to be worth changing to. */
#define CLEARLY_SHORTER 0.9
/* Seconds between searches that can wait, which bounds the work in a world that never stops changing. */
#define REPLAN_INTERVAL 0.5
/* In cells, and as a share of the way to it: how far a goal may move from one order to the next. */
#define LITTLE_GOAL_MOVE 4.0
#define LITTLE_GOAL_SHARE 0.1
/* The same from one search to the next. So those who are far off, and whose searches are slow, search seldom. */
#define GOAL_DRIFT 1.0
#define GOAL_DRIFT_SHARE 0.25
/* In cells. A leg that is this short may be swung round without a thought for costs. */
#define SHORT_LEG 8.0
/* A route that follows a moving goal ends this share of its range from it. */
#define SHARE_OF_RANGE 0.9

/* Moves that it does not make itself. */

/* After it is put at most this many cells away, it keeps its route if it can. */
#define SLIGHT_MOVE 1.0
/* In cells: how far a walker's feet may be from the ground that it stands on. */
#define ENTRY_CELL_SLACK 0.05

/* For a member whose body the game moves. Seconds: a report of more than twice its way in so long is a jump. */
#define LONGEST_REPORTED_STEP 0.25
/* In radii: reported this near to its home, it is at home. */
#define REPORTED_REACH 0.25

/* Following a route. */

/* Seconds. Between these, a substep is as long as it takes the quickest body to move by LONGEST_STRIDE of its radius.
 */
#define SHORTEST_SUBSTEP (1.0 / 120)
#define LONGEST_SUBSTEP 0.1
#define LONGEST_STRIDE 0.5
enum { MOST_SUBSTEPS = 4096 };
/* In radii. */
#define WIDEST_CORNER_OFFSET 24
/* Seconds between looks along the route, give or take a quarter so that members do not all look at once. */
#define GLANCE_INTERVAL 0.25
/* Seconds without headway after which it makes sure that its corner is still in sight. */
#define LONGEST_STALL_ON_ROUTE 0.75
/* The sine of the least turn that counts as a corner. */
#define LEAST_TURN 0.02
/* Shares of a move: one that heads so well along a clear leg, and gains so little by sliding, keeps to the leg. */
#define ALONG_LEG 0.9
#define LEAST_SLIDE 0.1
/* While it turns, its aim stays this many turning radii to its side, or it would circle that. */
#define TURNING_ROOM 2.5

/* Bodies in a crowd. */

/* The most by which two bodies may overlap, and by which one is pushed past its pace, with a little in hand. */
#define MOST_OVERLAP 0.09
#define MOST_SPEEDUP 1.2
/* In radii: one who is this near to a corner has reached it, and may stride past it by as much. */
#define CORNER_LEEWAY 0.25
/* In radii: how far beyond its rim a member looks, and how far at least when it sees more than so many. */
#define SIGHT 6
#define SHORTEST_SIGHT 2
enum { MOST_IN_SIGHT = 18 };

/* Two who overlap by more have not been apart, as when they were put on one spot. */
#define ENTANGLED 0.1
/* As shares of both radii: how near two are who touch, who press, who queue, and who stand on one spot. */
#define TOUCHING 1.2
#define NUDGING 1.02
#define PRESSING 1.05
#define QUEUEING 1.5
#define SAME_SPOT 0.95
/* Likewise, how near it may pass one who is blocked, and can be pushed. */
#define SQUEEZING_PAST 0.7
/* The same for two goals that are one, squared. */
#define SAME_GOAL_SQUARED 0.8
/* The cosine within which another counts as ahead, or a push as from behind. */
#define AHEAD 0.4
/* As shares of the smaller radius: the gap that those who walk like to keep, and the overlap that nobody minds. */
#define COMFORT_GAP 0.05
#define CONTACT_SLACK 0.02
/* Seconds in which a gap would be closed or an overlap undone at the rate that is allowed. */
#define CLOSING_TIME 0.15
#define PARTING_TIME 0.15
/* Times its weight: how firm one is who goes home or has given up, stands, makes way, or has its turn. */
#define FEEBLE_FIRMNESS 0.005
#define STANDING_FIRMNESS 0.25
#define YIELDING_FIRMNESS 0.5
#define TURN_FIRMNESS 4
/* Likewise for one who holds its ground. */
#define HOLDING_FIRMNESS 1000
/* Times that, for the senior of two who are wedged and for one who has settled; and the most that being behind takes
 * off. */
#define SENIOR_FIRMNESS 4
#define SETTLED_FIRMNESS 30
#define BEHIND_SHARE 0.85
/* How much of their corrections several neighbours have in common. */
#define COMMON_CORRECTION 0.85
/* Seconds in which one who stands gets up speed to make way. */
#define STEPPING_TIME 0.2
/* Seconds in which one who is among others changes its velocity. */
#define MOMENTUM_TIME 0.15
#define HEMMED_IN_TIME 2.0
/* The share of its pace at which one goes home. */
#define RETURNING_PACE 0.6
/*
 * As shares of the longest move, the least that are made. One who stands ignores a slight push, so that all come to a
 * full stop. So that nobody rocks, it takes more to reverse one who stands, and to push back or rock one who walks.
 */
#define LEAST_PUSH 0.04
#define LEAST_REVERSAL 0.65
#define LEAST_PUSH_BACK 0.1
#define LEAST_ROCKING 0.25
/* In a gathering, where all must be able to move up. */
#define LEAST_LOOSE_REVERSAL 0.35
/* Seconds without headway that are no stall yet. */
#define LONGEST_PAUSE 2.0
/* Seconds, with a hair more so that substeps of a round length fit. The second is for one with nobody within so many
 * radii. */
#define LONGEST_COAST 0.201
#define LONGEST_LONELY_COAST 0.401
#define LONELY_GAP 4
/* In radii: how far from the entrance of a passage one waits for a turn. */
#define WAITING_DISTANCE 8
/* Seconds for which it tries to go round one who is heavier. */
#define LONGEST_DETOUR 3.0

/* Avoidance. */

/* Seconds: how far ahead a meeting matters, the least in which it tries to get clear, and how soon a swerve builds up.
 */
#define AVOIDANCE_HORIZON 1.6
#define QUICKEST_DODGE 0.3
#define SWERVE_TIME 0.25
/* As a share of its pace. Before a stream it dodges less, and keeps right instead. */
#define WIDEST_DODGE 0.9
/* How much less that is before a full stream. */
#define STREAM_DODGE 0.6
/* Cosines between two headings: head on, in one queue, round one corner, and at odds. */
#define HEAD_ON 0.5
#define IN_QUEUE 0.5
#define IN_ONE_TURN 0.7
#define AT_ODDS 0.3
/* As shares of both radii: how near one who stands is in the way, and how widely it is passed. */
#define POST_IN_THE_WAY 1.04
#define POST_PASSING 1.08
/* The slope at which it moves over, for a stream or backing away. */
#define SIDEWAYS_SLANT 0.3
/* As a share of both radii: the distance at which it likes to pass. */
#define PASSING_DISTANCE 1.15
/* Likewise: one who is met head on is passed on the right unless it is this far on that side already. */
#define RIGHT_HAND_BIAS 0.65
/* In radii: how far ahead and to each side it looks for a stream, and how far to its left that is still in its way. */
#define STREAM_SIGHT 28
#define STREAM_HALF_WIDTH 6
#define STREAM_LEFT_REACH 3
/* As a share of its pace: how fast it moves over for a stream. By a wall, only the second share of that is left. */
#define KEEPING_RIGHT 0.7
#define LEAST_KEEPING_RIGHT 0.12
/* It queues behind one whose heading has this cosine with its own, and whose line is within this share of both radii.
 */
#define SAME_WAY 0.85
#define FOLLOWING_WIDTH 0.9
/* Its pace is then what closes the gap in so many seconds, and this share of the other's. */
#define FOLLOWING_TIME 0.45
#define LEAD_SHARE 0.8
/* In place of FOLLOWING_WIDTH, for one who has a headway. */
#define HEADWAY_WIDTH 0.7
/* It overtakes one whose pace is this many times less than its own. */
#define OVERTAKING 1.25
/* Ground is dear if it costs this many times what the route goes through. */
#define DEAR_GROUND 1.9
/* As shares of its pace: the least at which it presses on, and moves aside, so that a ring of them does not wait for
 * ever. */
#define CREEP 0.04
#define CREEP_IN_COUNTERFLOW 0.2
#define SIDLING_IN_COUNTERFLOW 0.7
/* How much of a dodge is left for one who is held up ahead. */
#define QUEUE_DODGE 0.2
/* Seconds: how long it walks round a gathering, and without headway before it tries the other way round. */
#define LONGEST_SKIRTING 6
#define LONGEST_DETOUR_STALL 3.0
/* One less the cosine of the most by which it turns to walk round its gathering. */
#define WIDEST_SKIRTING 1.4
/* Seconds without headway, and with nobody to wait behind. */
#define LONGEST_WEDGED 6.0
/* The share of those who step back in each second. */
#define BACKING_SHARE 0.4

/* Making way, and being blocked. */

/* Seconds: how long before it would be hit it makes way, and how long two may be stuck before one does. */
#define YIELDING_NOTICE 0.7
#define LONGEST_STANDOFF 2.0
/* Seconds for which the other gets nowhere, before one who makes way takes the two to be wedged. */
#define LONGEST_YIELDING_IN_VAIN 3.0
/* One whose radius is this many times another's has the right of way. */
#define MUCH_LARGER 1.45
/* Seconds for which seniority holds. It changes, as the junior may have its back to a dead end. */
#define SENIORITY_TIME 15.0
/* In both radii: how far along another's route it may be and still be in the way. */
#define FURTHEST_AHEAD 24
/* As a share of both radii: how far it gets from the route, and within how far it waits for the other to pass. */
#define YIELDING_CLEARANCE 1
#define WAITING_ROOM 1.6
/* Seconds: for which it is held up before it is blocked, and for which it then tries again. */
#define LONGEST_HOLD 15.0
#define RETRY_TIME 3.0
/* Seconds. A stream that flows has let others have their turn long before. */
#define LONGEST_WAIT_FOR_TURN 90.0
/* A jam of those who walk may take a minute to clear, and one behind the blocked will not clear at all. */
#define HOLD_OF_WALKER 0.25
#define HOLD_OF_BLOCKED 4.0
/* As shares of its pace. */
#define PARTING_PACE 0.6
#define PILE_PACE 1.0
/* The share of a nudge that one body passes on to the next, and the least that is worth it. */
#define NUDGE_PASSED_ON 0.97
#define LEAST_NUDGE 0.1

/* Passages and links. */

/* Two bodies pass with ease where the width is this many times both of theirs. */
#define PASSING_ROOM 1.15
/* Seconds between scans for a passage, give or take a quarter. */
#define PASSAGE_INTERVAL 0.5
/* In radii: how far ahead it looks for an entrance, and how far when it is in a queue. */
#define LOOKAHEAD 16
#define QUEUE_LOOKAHEAD 64
/* In radii: a passage goes on until there is this much open way, in which one could stand aside. */
#define LEAST_BAY 6
/* Seconds: whoever asks this much later than one who waits at the other end must let that one go first. */
#define LONGEST_STREAM 12.0
/* Seconds after which one waits only for those who have their turn. */
#define LONGEST_WAIT 45.0
/* Seconds without headway after which one goes to the back of the queue, as it may be the others who can get through.
 */
#define LONGEST_STALL_WITH_TURN 8.0
/* In radii: further than this from both ends, a body is over or under those on the ground. */
#define END_OF_LINK 3
/* In radii: from how far it gets on a link, at first and at most. */
#define LINK_REACH 0.5
#define LONGEST_LINK_REACH 2.1
#define WEDGED_LINK_REACH 4
/* Seconds: for how long at a time one who is held up presses the others away, and when it is blocked. */
#define PRESSING_TIME 2.0
#define LONGEST_STALL_ON_LINK 13.0

/* Arriving. */

/* Seconds without headway after which one who touches a gathering joins it, and the same inside its rim. */
#define LONGEST_STALL_AT_GOAL 2.0
#define LONGEST_STALL_WITHIN 1.2
/* Seconds: at rest before it goes home, and without headway before it gives that up. */
#define CALM_TIME 1.5
#define LONGEST_RETURN_STALL 1.0
/* Seconds at rest on its goal, after which its retries are forgotten. */
#define LONG_CALM 30.0
/* In radii: one who makes way has still arrived while it is this near to its home. */
#define STEP_ASIDE 4.0
/* As a share of its pace, and the share of that which one body passes on to the next. */
#define PRESSING_PACE 0.8
#define PRESSURE_PASSED_ON 0.97
/* Seconds for which it presses to no avail. */
#define LONGEST_PRESSING 8.0
/* Seconds between reviews. */
#define REVIEW_INTERVAL 0.5
/* Seconds for which it may be short of its goal: while others pass through, and while its gathering is still filling.
 */
#define ARRIVAL_GRACE 1.25
#define LONGEST_FILLING 30.0
/* One is pressed outwards until it is this many times as far from the goal as the nearest room. */
#define GATHERING_SPREAD 1.15
/* In radii: one who walks goes on until it is this near to the body before it. */
#define CLOSE_UP 0.2
/* In radii: the widest gap between two who are in touch, and the radius of a space that is room and no mere hole. */
#define TOUCHING_GAP 1.0
#define ROOMY 2.0
/* Far out it must be wider, as this share of its distance: a large gathering has cracks that nobody can get to. */
#define ROOMY_SHARE 0.125
/* A gathering is never quite round. One may be this many times as far as the nearest room, and a body's width more. */
#define UNEVENNESS 1.25
/* A doorway is at most this share as wide as what it leads to. */
#define NARROWING 0.7
/* The share of the ground that bodies cover in a group at rest. */
#define PACKED 0.62
/* As a share of its radius: where the rim of a gathering begins, and how far aside anyone aims. */
#define GATHERING_RIM 0.92
#define WIDEST_PLACE 0.9
/* Standard deviations of a group, and of a thin stream, that span its gathering, and how fast their agreement on a side
 * grows. */
#define GROUP_BREADTH 4
#define STREAM_BREADTH 1.0
/* A stream is thin if the radius is this many of its deviations. It then fans out further, by up to the angle with this
 * tangent. */
#define THIN_STREAM 1.5
#define STREAM_FAN 1.1
#define AGREEMENT_GAIN 4
/* In radii: how far beyond a door those who have come in are kept moving, while others are outside. */
#define BEFORE_ENTRANCE 2.5
/* In radii: a wider gate is no door. */
#define WIDEST_ENTRANCE 12
enum { LEAST_OUTSIDE = 2 };
/* In radii: in a gathering no larger, all head for the goal itself. */
#define HANDFUL_RADIUS 2.5
/* Seconds for which one who is short of its goal walks round the others, before it presses on them instead. */
#define LONGEST_SEARCH_FOR_ROOM 15.0
/* Bodies by which a pack must be thicker on one hand for a member of it to go round on the other. */
#define LOPSIDED 0.5
/* Until it has set out again so often, one who is blocked in a gathering that has room does so once more. */
enum { TRIES_FOR_ROOM = 4 };

/* Queues and plugs. */

/* Under this share of its pace, one who walks is held up. */
#define HELD_UP 0.4
/* In radii: the widest gap that is a gate, what one file takes of that, and how far beyond it a detour may rejoin. */
#define WIDEST_GATE 48
#define FILE_WIDTH 2.3
/* In radii: how far before a narrow gate its mouth begins. */
#define MOUTH_OF_GATE 3
#define REJOINING 256
/* Seconds: for which a queue is known after the last was held up in it, and within which others count as coming at
 * once. */
#define QUEUE_MEMORY 10.0
#define NEWCOMER_SECONDS 8.0
/* A detour must save these seconds and this share of the wait, or the second share if it is on one already. */
#define LEAST_GAIN_OF_DETOUR 1.5
#define SHARE_GAINED 0.1
#define SHARE_GAINED_AGAIN 0.5
/* Seconds until it looks again: after it has found no detour, and after it has taken one. */
#define DETOUR_INTERVAL 3.0
#define DETOUR_COMMITMENT 15.0
/* How many times over the further way counts when choosing who leaves a queue first. */
#define CROSSING_A_QUEUE 4.0
/* Seconds: the load from each side at which they take turns at a gate, and the longest jam before they do so anyway. */
#define LEAST_LOAD_FOR_TURNS 12.0
#define LONGEST_JAM_AT_GATE 6.0
/* Likewise, the load from one side at which its members use the whole width. */
#define LEAST_LOAD_TO_SPREAD 4.0
/* Seconds by which the wait must fall for a queue to count as moving. */
#define LEAST_SHRINKING 2.0
/* A gate is jammed while under this share of those at it get on. */
#define FLOWING_SHARE 0.1
/* Seconds: the longest turn, and the longest in which the gate stays jammed. */
#define LONGEST_TURN_AT_GATE 45.0
#define LONGEST_TURN_IN_VAIN 15.0
/* Strides of twice its sight: how far along its route it looks for a plug. */
enum { PLUG_LOOKOUT_STRIDES = 6 };
/* Seconds further that it goes rather than call another out of a lane. */
#define LONGEST_WAY_ROUND_LANE 60.0
/* In both radii: how far beyond the mouth of a dead end one goes who backs out of it. */
#define BACKING_ROOM 5

/* Solids that move, and doors. */

/* A mover is steady if its velocity changes by less than this share from one move to the next. */
#define STEADINESS 0.5
/* Seconds: between two of its moves, in which it must pass a point, and how far ahead it matters. */
#define LONGEST_MOVER_PAUSE 0.3
#define LONGEST_PASSING 8.0
#define TRAFFIC_HORIZON 8.0
/* Seconds: that a member has in hand when it crosses before a mover, and in which it slows down beside its lane. */
#define TRAFFIC_MARGIN 0.4
#define TRAFFIC_BRAKING_TIME 0.6
/* In radii: how far it keeps its centre from a mover, and how far before a shut door it waits. */
#define TRAFFIC_CLEARANCE 1.6
#define DOOR_DISTANCE 2
/* Seconds for which it waits at a door that it has seen open. That doubles each time it gives up too soon. */
#define FIRST_DOOR_WAIT 4.0
#define LONGEST_DOOR_WAIT 32.0

/* Sharing routes. */

/* How much dearer a borrowed way may be than the lender's, besides the steps between the two. */
#define DEARER_SHARE 0.05
/* In radii. */
#define LEAST_SHARING_DISTANCE 8
/* In radii. */
#define DEEPEST_POCKET 8

#endif
