// Ground, links, questions, crowds and saving.
using System;
using System.Linq;
using System.Threading.Tasks;
using Navgrid;

sealed partial class Tests {
    static readonly CellRect Whole = new CellRect(0, 0, 20, 20);
    static readonly Link Door = new Link(new Vec3(8.5, 0, 1.5), new Vec3(11.5, 0, 1.5)) { Layer = 3 };

    void a_game_reads_events_settings_and_lines() {
        var refusal = Thrown<NavException>(() => new Agent(-1).Validate());
        Expect(refusal.Field == "radius" && refusal.Message.StartsWith("radius"));
        var door = Door;
        door.UserData = 9;
        ulong link = world.AddLink(door);
        var grid = world.AddAgent(new Agent(0.25));
        Expect(world.GetLink(link).UserData == 9 && grid.TryGetAgent(out var agent) && agent.Radius == 0.25);
        Expect(!world.Grid.TryGetAgent(out _) && !grid.TryGetPrepareOptions(out _));
        var walker = new NavWalker(grid, Start, 3) { UserData = 7 };
        var crowd = new NavCrowd(world);
        crowd.Add(walker);
        walker.SetGoal(Goal, new PathOptions(Smooth.Line));
        Expect(walker.Desc.Speed == 3 && walker.Options.Smooth == Smooth.Line);
        var events = new WalkerEvent[8];
        string heard = "";
        for (int tick = 0; tick < 200; tick++) {
            crowd.Step(0.1);
            int count = crowd.CopyEvents(events);
            Expect(count == walker.CopyEvents(events) && events.Take(count).All(each => each.UserData == 7));
            heard += string.Concat(events.Take(count).Select(each => NavLibrary.NameOf(each.Kind) + " "));
        }
        Expect(heard == "entered_link left_link arrived ");
        WalkerInfo[] infos = new WalkerInfo[1], again = new WalkerInfo[1];
        NavWalker.Read(new[] { walker }, again);
        Expect(crowd.ReadMembers(infos) == 1 && Near(infos[0].Position, Goal) && Near(again[0].Position, Goal));
        var lines = new DebugLine[1000];
        Expect(lines.Take(grid.CopyLines(Whole, lines)).Any(line => line.Kind == LineKind.Link));
        Expect(crowd.CopyLines(lines) == walker.CopyLines(lines) && lines[0].Kind == LineKind.Body);
        search.FindPath(grid, Start, new Vec3(5.5, 0, 1.5), path, new PathOptions(Smooth.Corners));
        Expect(path.CopyLines(lines) == 1 && Near(lines[0].From, Start));
    }

    void many_points_are_read_in_one_call() {
        var points = new[] { Start, new Vec3(10, 0, 1.5) };
        var field = new NavField(world.Grid, new[] { Goal }, range: 50);
        var samples = new FieldSample[2];
        var places = new Place[2];
        var factors = new float[400];
        field.Read(points, 2, samples);
        world.Grid.ReadPlaces(points, 2, places);
        world.WriteCosts(new CellRect(1, 0, 1, 1), new[] { 3f });
        world.ReadWrittenCosts(Whole, factors);
        Expect(Near(samples[0].Cost, WayRound) && double.IsInfinity(samples[1].Cost) && factors.Sum() == 402);
        Expect(places[0].Verdict == Verdict.Free && places[1].Obstacle == wall);
        Expect(field.Options.Range == 50 && field.CopyGoals(points) == 1 && Near(points[0], Goal));
    }

    void rotations_names_and_checks_answer() {
        var turn = Quat.Slerp(Quat.Euler(0, 0, 0), Quat.Euler(0, 90, 0), 0.5);
        Expect(Near(turn.ToEuler().Y, 45) && Near(turn.After(turn).Rotate(new Vec3(0, 0, 1)), new Vec3(1, 0, 0)));
        Expect(NavLibrary.Version.StartsWith("1.") && NavLibrary.NameOf(Outcome.NoPath) == "no_path");
        Expect(NavLibrary.NameOf(Algorithm.Jps) == "jps" && NavLibrary.NameOf(Verdict.TooSteep) == "too steep");
        Expect(new WorldDesc(6, 4).Validate().Width == 6 && world.Grid.BelongsTo(world));
        Thrown<NavException>(() => new Agent(-1).Validate());
        Thrown<NavException>(() => Obstacle.Model(Start, Goal).Validate());
        Thrown<NavException>(() => new Link(Start, Goal) { Cost = -2 }.Validate(1));
        Thrown<NavException>(() => new PathOptions(Smooth.None) { Weight = 0 }.Validate(world.Grid));
        var desc = new WorldDesc(2, 2) { Unwalkable = 7 };
        desc.Unwalkable &= ~2u;
        Expect(desc.Unwalkable == 5);
    }

    void a_barrier_is_found_and_a_quarry_is_chased() {
        world.Add(Obstacle.Box(new Vec3(10, 0, 17), new Vec3(1, 0.55, 8)));
        var agent = new Agent(0.4);
        var grid = world.AddAgent(agent);
        var barrier = grid.FindBarrier(Start, Goal);
        Expect(barrier.Kind == BarrierKind.Rise && barrier.Flags == BarrierFlags.Opens && Near(barrier.Value, 0.28));
        Expect(NavLibrary.NameOf(barrier.Kind) == "rise" && NavLibrary.SettingOf(barrier.Kind) == "step");
        Expect(Near(agent.StepOn(0), 0.05) && Near(agent.StepOn(Layers.All), 0.4));
        NavWalker quarry = new NavWalker(grid, new Vec3(5, 0, 9), 1), chaser = new NavWalker(grid, Start, 9);
        chaser.Chase(quarry);
        chaser.Step(search, 9);
        Expect(NavLibrary.NameOf(chaser.State) == "arrived" && Near(chaser.Position, quarry.Position));
    }

    void a_model_is_ground_and_outlives_its_handle() {
        var level = new NavWorld(new WorldDesc(20, 20) { Ground = Layers.All });
        var corners = new[] { new Vec3(0, 0, 0), new Vec3(20, 4, 0), new Vec3(20, 4, 20), new Vec3(0, 0, 20) };
        var model = new NavModel(corners, new[] { 0, 1, 2, 0, 2, 3 });
        Expect(model.Info.TriangleCount == 2 && model.CopyTriangles(new Vec3[9], first: 1) == 1);
        ulong slope = level.Add(Obstacle.Model(new Vec3(), new Vec3(1, 1, 1)), model);
        model.Dispose();
        Thrown<ObjectDisposedException>(() => level.Add(level.Get(slope), model));
        Thrown<NavException>(() => level.Add(level.Get(slope)));
        level.Update(slope, Obstacle.Model(new Vec3(0, 1, 0), new Vec3(1, 1, 1)));

        var grid = level.AddAgent(new Agent(0.4) { Step = 0.4 });
        Vec3 start = new Vec3(2.5, 1.5, 9.5), goal = new Vec3(17.5, 4.5, 9.5);
        Expect(search.FindPath(grid, start, goal, path) == Outcome.Found && Near(path.PointAt(15), goal));
        var heights = new double[2];
        Expect(grid.CopyHeights(goal, heights) == 1 && Near(heights[0], 4.5) && grid.GetPlace(goal).Obstacle == slope);
        Expect(level.CastRay(new Vec3(10, 9, 5), new Vec3(10, 0, 5), Layers.All, out var hit) && Near(hit.Point.Y, 3));
        var floors = new Floor[1];
        Expect(grid.ReadFloors(new CellRect(2, 9, 2, 1), floors) == 2 && Near(floors[0].Height, 1.5));
        var samples = new FieldSample[1];
        var nodes = new SearchNode[1];
        using (var field = new NavField(grid, new[] { goal })) field.Read(floors, 1, samples);
        search.ReadNodes(floors, 1, nodes);
        Expect(Near(samples[0].Cost, 15) && nodes[0].State == NodeState.Closed);
        level.RemoveAgent(grid);
        search.ReadNodes(floors, 1, nodes);
        Expect(nodes[0].State == NodeState.Unseen);
    }

    void arrays_over_cells_are_read() {
        ulong before = world.Revision;
        world.Add(Plug);
        var changes = new GridChange[4];
        Expect(world.Grid.CopyChanges(before, changes) == 1 && changes[0].Kinds.HasFlag(ChangeKinds.Closed));
        var regions = new uint[400];
        var samples = new FieldSample[400];
        var bytes = new byte[400];
        var nodes = new SearchNode[400];
        world.Grid.ReadRegions(Whole, regions);
        new NavField(world.Grid, new[] { Start }).Read(Whole, samples);
        Expect(regions[0] == 1 && regions[19] == 2 && Near(samples[24].Cost, 3) && samples[24].Direction.X == -1);
        world.ReadWrittenWalkable(Whole, bytes);
        Expect(bytes.All(flag => flag == 1));
        var plain = new PathOptions(Smooth.None) { Algorithm = Algorithm.AStar };
        search.FindPath(world.Grid, Start, new Vec3(5.5, 0, 1.5), path, plain);
        search.ReadStates(Whole, bytes);
        search.ReadNodes(Whole, nodes);
        var headings = new double[5];
        Expect(bytes[23] == (byte)NodeState.Closed && Near(nodes[23].G, 2) && search.Expanded == path.Info.Expanded);
        Expect(path.CopyHeadings(headings) == 5 && headings.All(degrees => Near(degrees, 90)));
    }

    void links_and_costs_are_an_agents_own() {
        ulong door = world.AddLink(Door);
        var mud = Obstacle.Box(new Vec3(15, 0, 10), new Vec3(2, 2, 20));
        mud.Flags = ObstacleFlags.CostArea;
        mud.Cost = 5;
        mud.Layer = 30;
        world.Add(mud);
        var leaps = new PathLink[2];
        Expect(Near(Cost(world.Grid), 25) && path.CopyLinks(leaps) == 1);
        Expect(leaps[0].Link == door && leaps[0].Point == 7);
        var agent = new Agent(0.4);
        agent.Costs[30] = 2;
        Expect(Near(Cost(world.AddAgent(agent)), 19) && agent.Costs[30] == 2 && agent.Costs[29] == 0);
        Expect(world.AddAgent(new Agent(0.4) { Links = 1 }).GetJoin(door).Flags == JoinFlags.OtherLayer);
        world.UpdateLink(door, new Link(Door.To, Door.From) { Flags = LinkFlags.OneWay });
        Expect(Cost(world.Grid) > 35 && world.GetLink(world.NextLink(0)).From.X == 11.5);
        world.RemoveLink(door);
        Expect(world.NextLink(0) == 0 && world.NextObstacle(0) != 0);
    }

    void a_steered_walker_is_held_on_a_link() {
        world.AddLink(Door);
        var walker = new NavWalker(world.Grid, Start, 2, WalkerFlags.PausesOnLinks);
        walker.SetLimits(50, 720);
        walker.Push(new Vec3(1, 0, 0));
        walker.SetGoal(Goal);
        for (int tick = 0; tick < 100 && walker.Info.OnLink == LinkState.Off; tick++) {
            Vec3 velocity = walker.Steer(search, 0.1), at = walker.Position;
            if (walker.Info.OnLink == LinkState.Off)
                walker.Report(new Vec3(at.X + velocity.X / 10, 0, at.Z + velocity.Z / 10));
        }
        Expect(walker.Info.OnLink == LinkState.Held);
        walker.HoldOnLink(false);
        walker.FinishLink();
        Expect(Near(walker.Position, Door.To));
    }

    void questions_are_answered_without_garbage() {
        var body = world.AddAgent(new Agent(1));
        Vec3[] goals = { Goal, new Vec3(1.5, 0, 9.5) }, starts = { Start };
        var reached = new Reached[8];
        var cut = new byte[1];
        var range = new WalkRange(new Vec3(0.5, 0, 0.5), 1.1);
        Vec3[] farSide = { Goal };
        Expect(0 == BytesAllocatedBy(() => {
            Expect(body.CastRay(Start, Goal).Obstacle == wall);
            Expect(Math.Abs(body.CastBody(Start, Goal).Distance - 7) < 0.01);
            Expect(Math.Abs(body.Slide(Start, new Vec3(18, 0, 5)).Z - 5) < 0.05);
            Expect(search.FindNearest(world.Grid, Start, goals, 2, path, out int which) == Outcome.Found && which == 1);
            search.FindEscape(world.Grid, goals[1], starts, 1, 4, path);
            Expect(path.PointAt(path.PointCount - 1).Z > 11);
            Expect(search.FindReachable(world.Grid, range, reached) == 3);
            Expect(search.TryGetRandomPoint(world.Grid, range, 1, out var point) && point.X < 2);
            Expect(search.WouldCutOffAny(world, Plug, starts, 1, farSide, cut: cut) == 1 && cut[0] == 1);
        }));
    }

    NavGame Army() {
        var grid = world.AddAgent(new Agent(0.2));
        var crowd = new NavCrowd(world);
        var walkers = Enumerable.Range(0, 200).Select(n => new Vec3(1 + n % 10 * 0.6, 0, 1 + n / 10 * 0.6))
                          .Select(place => new NavWalker(grid, place, 2)).ToArray();
        var ids = walkers.Select(crowd.Add).ToArray();
        var field = new NavField(grid, new[] { Goal });
        crowd.Order(ids, ids.Length, new Vec3(15, 0, 8));
        walkers[0].Follow(field);
        crowd.Step(0.1);
        return new NavGame(world) { Fields = new[] { field }, Walkers = walkers, Crowds = new[] { crowd } };
    }

    static Vec3[] Play(NavGame game, JobRunner runner) {
        for (int tick = 0; tick < 100; tick++) game.Crowds[0].Step(0.1, runner);
        return game.Walkers.Select(walker => walker.Position).ToArray();
    }

    void a_restored_crowd_on_threads_goes_on_as_the_original_does() {
        var game = Army();
        var bytes = game.Save();
        int jobs = 0;
        using (var twin = NavGame.Restore(bytes)) {
            twin.Fields[0].Dispose();
            twin.World.RemoveAgent(twin.World.Grids[1]);
            var places = Play(twin, work => {
                jobs += work.Count;
                Parallel.For(0, work.Count, work.Run);
            });
            Expect(jobs > 0 && places.SequenceEqual(Play(game, null)) && places.Any(place => place.X > 11));
        }
        bytes[bytes.Length / 2] ^= 1;
        Expect(Thrown<NavException>(() => NavGame.Restore(bytes)).Status == Status.Format);
    }

    void a_runner_that_throws_leaves_a_whole_step() {
        var game = Army();
        var twin = NavGame.Restore(game.Save());
        Thrown<AggregateException>(() => game.Crowds[0].Step(0.1, work => work.Run(-1)));
        twin.Crowds[0].Step(0.1);
        Expect(Play(game, null).SequenceEqual(Play(twin, null)));
    }

    void members_come_and_go_and_a_tick_makes_no_garbage() {
        var game = Army();
        var crowd = game.Crowds[0];
        ulong[] ids = { game.Walkers[1].Member }, near = new ulong[4];
        crowd.SetWeight(ids[0], 3);
        crowd.SetPinned(ids[0], true);
        crowd.SetPlanningBudget(500);
        Expect(crowd.GetMember(ids[0]).Weight == 3 && crowd.GetMember(ids[0]).Flags.HasFlag(MemberFlags.Pinned));
        Expect(crowd.FindNear(game.Walkers[1].Position, 0, near) == 1 && crowd.GetWalker(near[0]) == game.Walkers[1]);
        crowd.SetHoldsGround(ids[0], true);
        crowd.SetHeadway(ids[0], 0.5);
        crowd.SetTeam(ids[0], 2, 1 << 5);
        var member = crowd.GetMember(ids[0]);
        Expect(member.Flags.HasFlag(MemberFlags.HoldsGround) && member.Headway == 0.5 && member.IgnoredTeams == 32);
        Expect(crowd.FindNear(Goal, 1000, 1 << 2, near) == 1 && near[0] == ids[0]);
        JobRunner inTurn = work => { for (int n = 0; n < work.Count; n++) work.Run(n); };
        crowd.Step(0.01, inTurn);
        Expect(0 == BytesAllocatedBy(() => {
            crowd.Order(ids, 1, Goal);
            crowd.Step(0.001, inTurn);
        }));
        game.Walkers[1].Dispose();
        crowd.Remove(crowd.NextMember(0));
        Expect(crowd.GetWalker(ids[0]) == null && crowd.Info.MemberCount == 198 && crowd.Info.PlanningBudget == 500);
        crowd.Dispose();
        game.Walkers[9].Step(search, 0.1);
        Expect(game.Walkers[9].Member == 0);
    }
}
