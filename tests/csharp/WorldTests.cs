// Flat worlds.
using System;
using System.Linq;
using Navgrid;

sealed partial class Tests {
    static readonly Vec3 Start = new Vec3(1.5, 0, 1.5), Goal = new Vec3(18.5, 0, 1.5);
    static readonly double WayRound = 14 * Math.Sqrt(2) + 15;
    static readonly Obstacle Plug = Obstacle.Box(new Vec3(10, 0, 17), new Vec3(1, 2, 8));

    readonly NavWorld world = new NavWorld(new WorldDesc(20, 20));
    readonly NavSearch search;
    readonly NavPath path;
    readonly ulong wall;

    // A wall from the near edge, which leaves a gap of six cells at the far one.
    Tests() {
        search = new NavSearch(world);
        path = new NavPath(world);
        wall = world.Add(Obstacle.Box(new Vec3(10, 0, 0), new Vec3(1, 2, 27)));
    }

    static void Expect(bool holds, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0) {
        if (!holds) throw new Exception($"line {line} does not hold");
    }

    static T Thrown<T>(Action action) where T : Exception {
        try { action(); } catch (T thrown) { return thrown; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static bool Near(double a, double b) => Math.Abs(a - b) < 1e-4;

    double Cost(NavGrid grid) {
        Expect(search.FindPath(grid, Start, Goal, path) == Outcome.Found);
        return path.Info.Cost;
    }

    void a_path_goes_round_the_wall() {
        var options = new PathOptions(Smooth.Line) { Algorithm = Algorithm.Dijkstra };
        Expect(search.FindPath(world.Grid, Start, Goal, path, options) == Outcome.Found);
        Expect(Near(path.Info.Cost, WayRound) && path.Info.Length < WayRound && path.Info.Expanded > 200);
        Expect(path.Info.Algorithm == Algorithm.Dijkstra && path.Info.Flags == PathFlags.Optimal);
        var points = new Vec3[path.PointCount];
        Expect(path.CopyPoints(points) == 4 && points[0].Equals(Start) && points[3].Equals(Goal));
        var cells = new Cell[1];
        Expect(path.CopyCells(cells) == 30 && cells[0].Equals(new Cell(1, 1)));
    }

        void a_sparse_world_is_baked_streamed_and_built_in_the_background() {
        var far = new Vec3(590.5, 0, 1.5);
        var all = new CellRect(0, 0, 600, 20);
        var land = new NavWorld(new WorldDesc(600, 20) { Flags = WorldFlags.Sparse });
        land.AddAgent(new Agent(0.4));
        var bytes = land.Bake(new byte[] { 7 });
        Expect(NavWorld.NotesOf(bytes).Single() == 7);

        var opened = NavWorld.Open(bytes, OpenFlags.Unloaded);
        var grid = opened.AddUnloadedAgent(new Agent(0.4));
        grid.StreamTiles(new CellRect(0, 0, 1, 1), bytes);
        Expect(grid.Tiles.Total == 3 && grid.Tiles.Loaded == 1);
        Expect(search.FindPath(grid, Start, far, path) == Outcome.Partial);
        grid.LoadTiles(all, bytes);
        Expect(search.FindPath(grid, Start, far, path) == Outcome.Found && Near(path.Info.Length, 589));

        opened.DeferBuilds();
        opened.Add(Obstacle.Box(new Vec3(400, 0, 10), new Vec3(1, 2, 30)));
        opened.BeginBuild().Dispose();
        var build = opened.BeginBuild();
        Expect(build.JobCount == 1);
        System.Threading.Tasks.Task.Run(() => build.Run()).Wait();
        build.Commit();
        Expect(search.FindPath(grid, Start, far, path) == Outcome.NoPath);
    }

    void a_query_on_the_mesh_has_its_own_doors_and_costs() {
        var door = Plug;
        door.Flags = ObstacleFlags.CostArea;
        door.Layer = 3;
        world.Add(door);
        var grid = world.AddAgent(new Agent(0.4));
        grid.PrepareNavmesh();
        var options = new PathOptions(Smooth.Line);
        options.Costs[3] = 1;
        Expect(options.ImpliedAlgorithm == Algorithm.Navmesh);
        Expect(search.FindPath(grid, Start, Goal, path, options) == Outcome.Found);
        Expect(path.Info.Cost < WayRound && path.Info.Cost > 29.8 && path.Info.Algorithm == Algorithm.Navmesh);
        options.Avoid = Layers.Only(3);
        Expect(search.FindPath(grid, Start, Goal, path, options) == Outcome.NoPath);
        var triangles = new NavmeshTriangle[200];
        int count = grid.ReadNavmesh(new CellRect(0, 0, 20, 20), triangles);
        Expect(count > 4 && triangles.Take(count).All(each => Math.Abs(each.A.X - 10) >= 0.9 || each.A.Z > 13.5));
    }

    void a_sliced_search_gives_the_same_cost() {
        search.Begin(world.Grid, Start, Goal, new PathOptions(Smooth.None) { Algorithm = Algorithm.AStar });
        int slices = 1;
        while (search.Step(10) != SearchProgress.Done) slices++;
        Expect(slices > 3 && search.Finish(path) == Outcome.Found && Near(path.Info.Cost, WayRound));
    }

    void edits_change_the_answer() {
        Cost(world.Grid);
        ulong revision = world.Revision;
        world.BeginBatch();
        ulong plug = world.Add(Plug);
        world.EndBatch();
        Expect(world.Revision > revision && world.Info.ObstacleCount == 2 && !path.IsWalkable(world.Grid));
        Expect(!world.Grid.CanReach(Start, Goal) && search.FindPath(world.Grid, Start, Goal, path) == Outcome.NoPath);
        world.Remove(plug);
        var turned = world.Get(wall);
        turned.Rotation = Quat.Euler(0, 90, 0);
        world.Update(wall, turned);
        world.Move(wall, new Vec3(10, 0, 10));
        Expect(Near(Cost(world.Grid), 17) && world.Grid.Blocker(new Vec3(2, 0, 10)) == wall);
    }

    void tiles_are_written_and_read_back() {
        var row = new CellRect(2, 3, 3, 1);
        world.WriteWalkable(row, new byte[] { 1, 0, 1 });
        world.WriteCosts(row, new[] { 1f, 1f, 4f });
        var walkable = new byte[3];
        var factors = new float[3];
        world.Grid.ReadWalkable(row, walkable);
        world.Grid.ReadCosts(row, factors);
        Expect(walkable.SequenceEqual(new byte[] { 1, 0, 1 }) && factors[2] == 4 && world.Grid.Info.MaxCost == 4);
        Expect(!world.Grid.IsWalkable(world.CellCenter(new Cell(3, 3))));
        Thrown<ArgumentException>(() => world.Grid.ReadWalkable(row, new byte[2]));
    }

    void a_grid_answers_questions() {
        Expect(world.TryGetCell(Goal, out var cell) && cell.Equals(new Cell(18, 1)));
        Expect(!world.TryGetCell(new Vec3(-1, 0, 0), out cell) && !world.Grid.LineIsClear(Start, Goal));
        Expect(world.Grid.TryGetNearestWalkable(new Vec3(9.2, 0, 1.5), 2, out var nearest) && nearest.X == 8.5);
        var starts = new[] { Start, Goal, Start };
        Expect(search.WouldCutOff(world.Grid, Plug, starts, 2, new[] { Goal }) == 1);
        Thrown<ArgumentOutOfRangeException>(() => search.WouldCutOff(world.Grid, Plug, starts, 4, starts));
        Expect(Thrown<NavException>(() => world.Grid.Prepare(maxBytes: 1)).Status == Status.Limit);
        world.Grid.Prepare();
        Expect(world.Grid.Info.Preparation == Preparation.Prepared && Near(Cost(world.Grid), WayRound));
    }

    void a_wide_agent_goes_further_and_a_low_one_passes_under() {
        Expect(Cost(world.AddAgent(new Agent(2))) > WayRound + 1);
        world.Move(wall, new Vec3(10, 2.5, 0));
        Expect(Near(Cost(world.AddAgent(new Agent(0.5) { Height = 1 })), 17));
    }

    void walkers_reach_a_goal_and_a_field_that_moves() {
        var field = new NavField(world.Grid, new[] { Goal });
        Expect(Near(field.SampleAt(Start).Cost, WayRound) && field.FindPath(Start, path) == Outcome.Found);
        var walker = new NavWalker(world.Grid, Start, 1);
        walker.Follow(field);
        walker.Step(search, 1);
        Expect(walker.State == WalkerState.Moving && walker.CopyRoute(new Vec3[2]) > 2);
        var elsewhere = new Vec3(3.5, 0, 18.5);
        field.SetGoals(elsewhere);
        walker.SetSpeed(100);
        walker.Step(search, 1);
        Expect(walker.Info.State == WalkerState.Arrived && walker.Info.Position.Equals(elsewhere));
        walker.Position = Start;
        walker.SetGoal(Goal);
        walker.Step(search, 1);
        Expect(walker.Position.Equals(Goal));
        walker.Stop();
        Expect(walker.State == WalkerState.Idle);
    }

    void a_failure_throws_with_the_librarys_message() {
        var thrown = Thrown<NavException>(() => world.Add(Obstacle.Sphere(Start, -1)));
        Expect(thrown.Status == Status.Argument && thrown.Message.Contains("radius"));
        world.Remove(wall);
        Expect(Thrown<NavException>(() => world.Remove(wall)).Status == Status.StaleId);
    }

    void a_disposed_world_throws() {
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Remove(wall));
        Thrown<ObjectDisposedException>(() => search.FindPath(world.Grid, Start, Goal, path));
    }

    void a_walker_keeps_its_world_and_field_until_it_is_disposed() {
        var field = new NavField(world.Grid, new[] { Goal });
        var walker = new NavWalker(world.Grid, Start, 100);
        walker.Follow(field);
        field.Dispose();
        world.Dispose();
        walker.Step(search, 1);
        Expect(walker.State == WalkerState.Arrived && !world.IsClosed && !field.IsClosed);
        walker.Dispose();
        Expect(world.IsClosed && field.IsClosed);
    }

    void unitys_types_convert() {
        world.Move(wall, new UnityEngine.Vector3(1, 2, 3));
        UnityEngine.Vector3 position = world.Get(wall).Position;
        Quat rotation = new UnityEngine.Quaternion { x = 1, y = 2, z = 3, w = 4 };
        Expect(position.x == 1 && position.y == 2 && position.z == 3 && rotation.Equals(new Quat(1, 2, 3, 4)));
    }

    static long BytesAllocatedBy(Action frame) {
        frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int n = 0; n < 1000; n++) frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    void a_frame_makes_no_garbage() {
        Vec3[] points = new Vec3[64], goals = { Goal };
        Expect(BytesAllocatedBy(() => GC.KeepAlive(new object())) > 0); // The meter sees the least garbage.
        var field = new NavField(world.Grid, goals);
        var walker = new NavWalker(world.Grid, Start, 1);
        Expect(0 == BytesAllocatedBy(() => {
            world.Remove(world.Add(Obstacle.Capsule(new Vec3(5, 0, 8), 0.5, 2)));
            search.FindPath(world.Grid, Start, Goal, path, new PathOptions(Smooth.Curve));
            Expect(path.CopyPoints(points) > 2 && path.Info.Length > 0);
            Expect(search.WouldCutOff(world.Grid, Plug, points, 1, goals) == 1);
            field.SetGoals(goals);
            field.Update();
            walker.Follow(field);
            walker.Step(search, 0.01);
            Expect(field.SampleAt(walker.Position).Cost > 0);
        }));
    }
}
