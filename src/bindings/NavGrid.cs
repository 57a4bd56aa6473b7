// navgrid for C#: this one file, and the native library. It needs no `unsafe`.
//
// The C headers describe every field and call. A call that fails throws NavException and changes nothing; "no path" is
// an Outcome and no failure. Only constructors and exceptions make garbage.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Navgrid.Native;

#pragma warning disable 169, 414, 649 // Some fields are read or written only by the library.

namespace Navgrid {
    public enum Status { Ok, Argument, Memory, Limit, StaleId, State, Io, Format }
    public enum Outcome { Found, Partial, NoPath, OutOfBudget, StartOutside, GoalOutside, StartBlocked, GoalBlocked }
    public enum Shape : uint { Sphere, Box, Capsule }
    public enum Algorithm : uint { Auto, AStar, Dijkstra, Greedy, Jps, DStar }
    public enum Heuristic : uint { Octile, Euclidean, Manhattan }
    public enum Diagonals : uint { Strict, Loose, Always, None }
    public enum Smooth : uint { None, Corners, Line, Curve }
    public enum SearchProgress : uint { Running, Done, Restarted }
    public enum WalkerState : uint { Idle, Moving, Waiting, Arrived }
    public enum Preparation : uint { Unprepared, Prepared, Stale }
    [Flags] public enum WorldFlags : uint { None = 0, EdgeWall = 1, BeginBatch = 2 }
    [Flags] public enum ObstacleFlags : uint { None = 0, Dynamic = 1, CostArea = 2 }
    [Flags] public enum AgentFlags : uint { None = 0, OwnLayers = 1 }
    [Flags] public enum OptionFlags : uint { None = 0, Classic = 1, Partial = 2, Repair = 4 }
    [Flags] public enum PathFlags : uint { None = 0, Optimal = 1, StartSnapped = 2, GoalSnapped = 4 }

    public sealed class NavException : Exception {
        public Status Status { get; }
        internal NavException(Status status, string message) : base(message) { Status = status; }
    }

    // Structs are laid out in the order of their fields, which is that of the C headers.
    public struct Vec3 {
        public double X, Y, Z;
        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    public struct Quat {
        public double X, Y, Z, W;
        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
        public static Quat Euler(double x, double y, double z) => ng_quat_from_euler(new Vec3(x, y, z));
#if UNITY_5_3_OR_NEWER
        public static implicit operator Quat(UnityEngine.Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
#endif
    }

    public struct Cell {
        public int I, K;
        public Cell(int i, int k) { I = i; K = k; }
    }

    /// <summary>An array over a rectangle of cells runs along I first.</summary>
    public struct CellRect {
        public int I, K, Width, Depth;
        public CellRect(int i, int k, int width, int depth) { I = i; K = k; Width = width; Depth = depth; }
    }

    public struct WorldDesc {
        uint structSize;
        public WorldFlags Flags;
        public Vec3 Origin;
        public double SizeX, SizeZ, NodeRadius, CellSize;
        /// <summary>A bit for each layer that blocks, as in a LayerMask.</summary>
        public uint Unwalkable;
        public uint ExpectedObstacles;
        IntPtr allocate, release, context, reserved;

        public WorldDesc(double sizeX, double sizeZ, double nodeRadius = 0.5) {
            ng_world_desc_init(out this, Size<WorldDesc>.Bytes);
            SizeX = sizeX;
            SizeZ = sizeZ;
            NodeRadius = nodeRadius;
        }
    }

    public struct WorldInfo {
        uint structSize;
        public WorldFlags Flags;
        public int Width, Depth;
        public Vec3 Origin;
        public double SizeX, SizeZ, NodeRadius, CellSize;
        public uint Unwalkable, ObstacleCount;
    }

    public struct Obstacle {
        uint structSize;
        public Shape Shape;
        public ObstacleFlags Flags;
        public uint Layer;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Size;
        public double Radius, Height, Cost;

        Obstacle(Shape shape, Vec3 position) {
            ng_obstacle_init(out this, Size<Obstacle>.Bytes);
            Shape = shape;
            Position = position;
        }

        public static Obstacle Sphere(Vec3 position, double radius) =>
            new Obstacle(Shape.Sphere, position) { Radius = radius };
        public static Obstacle Box(Vec3 position, Vec3 size) => new Obstacle(Shape.Box, position) { Size = size };
        public static Obstacle Capsule(Vec3 position, double radius, double height) =>
            new Obstacle(Shape.Capsule, position) { Radius = radius, Height = height };
    }

    public struct Agent {
        uint structSize;
        public AgentFlags Flags;
        public double Radius, Height, Step, Margin;
        public uint Unwalkable;
        uint reserved;

        public Agent(double radius) {
            ng_agent_init(out this, Size<Agent>.Bytes);
            Radius = radius;
        }
    }

    public struct GridInfo {
        uint structSize;
        public Preparation Preparation;
        public ulong BlockedCells, IndexBytes;
        public double MinCost, MaxCost;
    }

    /// <summary>Start from Default or from the constructor: the library refuses one that is all zeros.</summary>
    public struct PathOptions {
        uint structSize;
        public OptionFlags Flags;
        public Algorithm Algorithm;
        public Heuristic Heuristic;
        public Diagonals Diagonals;
        public Smooth Smooth;
        public double Weight, Snap, Spacing;
        public ulong MaxExpansions;

        public PathOptions(Smooth smooth) {
            ng_options_init(out this, Size<PathOptions>.Bytes);
            Smooth = smooth;
        }

        public static PathOptions Default => new PathOptions(Smooth.None);
    }

    public struct PathInfo {
        uint structSize;
        public Outcome Outcome;
        public Algorithm Algorithm;
        public PathFlags Flags;
        public ulong Expanded;
        public double Cost, Length;
    }

    public struct FieldSample { public double Cost; public Vec3 Direction; }

    public struct WalkerInfo {
        uint structSize;
        public WalkerState State;
        public Vec3 Position;
        public double Heading;
        public uint Replans;
        public Outcome Outcome;
    }

    /// <summary>Keeps alive whatever its native object points into, so the order of disposal is free.</summary>
    public abstract class NavHandle : SafeHandle {
        NavHandle parent, borrowed;

        internal NavHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        internal abstract void Destroy();

        internal void Adopt(NavHandle owner) => Hold(ref parent, owner);
        internal void Borrow(NavHandle other) => Hold(ref borrowed, other);

        static void Hold(ref NavHandle slot, NavHandle next) {
            bool added = false;
            next?.DangerousAddRef(ref added);
            slot?.DangerousRelease();
            slot = next;
        }

        protected override bool ReleaseHandle() {
            Destroy();
            Borrow(null);
            Adopt(null);
            return true;
        }
    }

    /// <summary>An edit must not run at the same time as any other use of the world or its grids.</summary>
    public sealed class NavWorld : NavHandle {
        readonly List<NavGrid> grids = new List<NavGrid>();

        public NavWorld(WorldDesc desc) {
            Check(ng_world_create(ref desc, out handle, Error));
            grids.Add(new NavGrid(this, ng_world_grid(this)));
        }

        internal override void Destroy() => ng_world_destroy(handle);

        protected override void Dispose(bool disposing) {
            if (disposing) grids.ForEach(grid => grid.Dispose());
            base.Dispose(disposing);
        }

        /// <summary>The grid that Physics.CheckSphere would give.</summary>
        public NavGrid Grid => grids[0];
        public WorldInfo Info { get { ng_world_get_info(this, out var info, Size<WorldInfo>.Bytes); return info; } }
        public ulong Revision => ng_world_revision(this);

        /// <summary>A grid for one size of agent. It lasts as long as the world.</summary>
        public NavGrid AddAgent(Agent agent) {
            Check(ng_grid_create(this, ref agent, out var made, Error));
            grids.Add(new NavGrid(this, made));
            return grids[grids.Count - 1];
        }

        public ulong Add(Obstacle obstacle) {
            Check(ng_world_add(this, ref obstacle, out var id, Error));
            return id;
        }

        public Obstacle Get(ulong id) {
            Check(ng_world_get_obstacle(this, id, out var obstacle, Size<Obstacle>.Bytes, Error));
            return obstacle;
        }

        public void Update(ulong id, Obstacle obstacle) => Check(ng_world_update(this, id, ref obstacle, Error));
        public void Move(ulong id, Vec3 position) => Check(ng_world_move(this, id, position, Error));
        public void Remove(ulong id) => Check(ng_world_remove(this, id, Error));
        public void BeginBatch() => Check(ng_world_begin_batch(this, Error));
        public void EndBatch() => Check(ng_world_end_batch(this, Error));

        /// <summary>Writes a tile map: a byte a cell, 0 for blocked.</summary>
        public void WriteWalkable(CellRect cells, byte[] walkable) =>
            Check(ng_world_write_walkable(this, cells, Covering(cells, walkable), Error));
        public void WriteCosts(CellRect cells, float[] factors) =>
            Check(ng_world_write_costs(this, cells, Covering(cells, factors), Error));

        public bool TryGetCell(Vec3 point, out Cell cell) {
            cell = new Cell();
            return ng_world_cell_at(this, point, ref cell) != 0;
        }

        public Vec3 CellCenter(Cell cell) => ng_world_cell_center(this, cell);
    }

    public sealed class NavGrid : NavHandle {
        internal NavGrid(NavWorld world, IntPtr made) {
            handle = made;
            Adopt(world);
        }

        // Destroying a grid is an edit, which the finalizer's thread must not make. The world destroys it.
        internal override void Destroy() { }

        public GridInfo Info { get { ng_grid_get_info(this, out var info, Size<GridInfo>.Bytes); return info; } }
        public bool IsWalkable(Vec3 point) => ng_grid_is_walkable(this, point) != 0;
        /// <summary>An obstacle that blocks the cell at the point, or 0.</summary>
        public ulong Blocker(Vec3 point) => ng_grid_blocker(this, point);

        /// <summary>Makes queries faster. It counts as an edit. Without maxBytes, the index may take 24 bytes a cell or
        /// 32 MiB, whichever is more.</summary>
        public void Prepare(Diagonals diagonals = Diagonals.Strict, long? maxBytes = null) {
            var options = new PrepareOptions {
                StructSize = (uint)Size<PrepareOptions>.Bytes,
                Diagonals = diagonals,
                MaxBytes = maxBytes ?? PrepareOptions.AutoBytes
            };
            Check(ng_grid_prepare(this, ref options, Error));
        }

        public bool CanReach(Vec3 from, Vec3 to, Diagonals diagonals = Diagonals.Strict) {
            Check(ng_grid_can_reach(this, from, to, diagonals, out var reaches, Error));
            return reaches != 0;
        }

        public bool LineIsClear(Vec3 from, Vec3 to) {
            Check(ng_grid_line_is_clear(this, from, to, out var clear, Error));
            return clear != 0;
        }

        public bool TryGetNearestWalkable(Vec3 point, double distance, out Vec3 nearest) {
            nearest = point;
            Check(ng_grid_nearest_walkable(this, point, distance, ref nearest, out var found, Error));
            return found != 0;
        }

        public void ReadWalkable(CellRect cells, byte[] walkable) =>
            Check(ng_grid_read_walkable(this, cells, Covering(cells, walkable), Error));
        public void ReadCosts(CellRect cells, float[] factors) =>
            Check(ng_grid_read_costs(this, cells, Covering(cells, factors), Error));
    }

    /// <summary>Scratch memory for queries on any grid. Each thread needs its own.</summary>
    public sealed class NavSearch : NavHandle {
        public NavSearch(NavWorld world) { Check(ng_search_create(world, out handle, Error)); }
        internal override void Destroy() => ng_search_destroy(handle);

        public Outcome FindPath(NavGrid grid, Vec3 start, Vec3 goal, NavPath path, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_find_path(this, grid, start, goal, ref chosen, path, Error));
            Borrow(null);
            return path.Outcome;
        }

        /// <summary>The same query in slices: Begin, Step until Done, then Finish.</summary>
        public void Begin(NavGrid grid, Vec3 start, Vec3 goal, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_search_begin(this, grid, start, goal, ref chosen, Error));
            Borrow(grid);
        }

        public SearchProgress Step(ulong expansions) {
            Check(ng_search_step(this, expansions, out var progress, Error));
            return progress;
        }

        public Outcome Finish(NavPath path) {
            Check(ng_search_finish(this, path, Error));
            Borrow(null);
            return path.Outcome;
        }

        /// <summary>How many of the first startCount starts this obstacle would cut off from every goal.</summary>
        public int WouldCutOff(NavGrid grid, Obstacle obstacle, Vec3[] starts, int startCount, Vec3[] goals,
                               Diagonals diagonals = Diagonals.Strict) {
            using (var from = new Pinned(starts, startCount))
            using (var to = new Pinned(goals, goals.Length)) {
                Check(ng_would_cut_off(this, grid, ref obstacle, from.Points, to.Points, diagonals, IntPtr.Zero,
                                       out var count, Error));
                return (int)count;
            }
        }
    }

    /// <summary>The answer to a query. Fill one again and again.</summary>
    public sealed class NavPath : NavHandle {
        public NavPath(NavWorld world) { Check(ng_path_create(world, out handle, Error)); }
        internal override void Destroy() => ng_path_destroy(handle);

        public Outcome Outcome => ng_path_outcome(this);
        public PathInfo Info { get { ng_path_get_info(this, out var info, Size<PathInfo>.Bytes); return info; } }
        public int PointCount => (int)ng_path_point_count(this);

        /// <summary>Writes as many as fit, and returns how many there are.</summary>
        public int CopyPoints(Vec3[] points) => (int)ng_path_copy_points(this, points, (UIntPtr)points.Length);
        public int CopyCells(Cell[] cells) => (int)ng_path_copy_cells(this, cells, (UIntPtr)cells.Length);

        public bool IsWalkable(NavGrid grid, int firstPoint = 0) {
            Check(ng_path_is_walkable(this, grid, (UIntPtr)firstPoint, out var walkable, Error));
            return walkable != 0;
        }
    }

    /// <summary>The way to the nearest goal from every cell, for any number of walkers.</summary>
    public sealed class NavField : NavHandle {
        public NavField(NavGrid grid, Vec3[] goals, Diagonals diagonals = Diagonals.Strict,
                        double range = double.PositiveInfinity) {
            uint size = (uint)Size<FieldOptions>.Bytes;
            var options = new FieldOptions { StructSize = size, Diagonals = diagonals, Range = range };
            using (var pinned = new Pinned(goals, goals.Length))
                Check(ng_field_create(grid, pinned.Points, ref options, out handle, Error));
            Adopt(grid);
        }

        internal override void Destroy() => ng_field_destroy(handle);

        /// <summary>Call it once after each frame's edits. It costs nothing if there were none.</summary>
        public void Update() => Check(ng_field_update(this, Error));
        public FieldSample SampleAt(Vec3 point) => ng_field_sample_at(this, point);

        public void SetGoals(params Vec3[] goals) {
            using (var pinned = new Pinned(goals, goals.Length))
                Check(ng_field_set_goals(this, pinned.Points, Error));
        }

        public Outcome FindPath(Vec3 start, NavPath path, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_field_find_path(this, start, ref chosen, path, Error));
            return path.Outcome;
        }
    }

    /// <summary>Follows a route at a speed, and replans when the world changes.</summary>
    public sealed class NavWalker : NavHandle {
        public NavWalker(NavGrid grid, Vec3 position, double speed) {
            var desc = new WalkerDesc { StructSize = (uint)Size<WalkerDesc>.Bytes, Position = position, Speed = speed };
            Check(ng_walker_create(grid, ref desc, out handle, Error));
            Adopt(grid);
        }

        internal override void Destroy() => ng_walker_destroy(handle);

        public WalkerState State => ng_walker_state(this);
        public WalkerInfo Info { get { ng_walker_get_info(this, out var info, Size<WalkerInfo>.Bytes); return info; } }

        public Vec3 Position {
            get { return ng_walker_position(this); }
            set { Check(ng_walker_set_position(this, value, Error)); }
        }

        public void SetGoal(Vec3 goal, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_walker_set_goal(this, goal, ref chosen, Error));
            Borrow(null);
        }

        public void Follow(NavField field, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_walker_follow_field(this, field, ref chosen, Error));
            Borrow(field);
        }

        public void Stop() {
            ng_walker_stop(this);
            Borrow(null);
        }

        public void SetSpeed(double speed) => Check(ng_walker_set_speed(this, speed, Error));
        public void Step(NavSearch search, double seconds) => Check(ng_walker_step(this, search, seconds, Error));
        /// <summary>The points still ahead. Writes as many as fit, and returns how many there are.</summary>
        public int CopyRoute(Vec3[] points) => (int)ng_walker_copy_route(this, points, (UIntPtr)points.Length);
    }

    struct PrepareOptions {
        public const long AutoBytes = -1;
        public uint StructSize;
        public Diagonals Diagonals;
        public long MaxBytes;
    }

    struct FieldOptions { public uint StructSize; public Diagonals Diagonals; public double Range; }
    struct WalkerDesc { public uint StructSize, Flags; public Vec3 Position; public double Speed; }
    struct Points { public IntPtr Items; public UIntPtr Count; }

    static class Size<T> { public static readonly UIntPtr Bytes = (UIntPtr)Marshal.SizeOf(typeof(T)); }

    struct Pinned : IDisposable {
        GCHandle pin;
        public readonly Points Points;

        public Pinned(Vec3[] items, int count) {
            if (count < 0 || count > items.Length) throw new ArgumentOutOfRangeException(nameof(count));
            pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            Points = new Points { Items = pin.AddrOfPinnedObject(), Count = (UIntPtr)count };
        }

        public void Dispose() => pin.Free();
    }

    static class Native {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "navgrid";
#endif

        // An ng_error, as bytes, so that a call that works pays nothing for it.
        const int ErrorBytes = 1024, MessageOffset = 12;
        [ThreadStatic] static byte[] error;
        public static byte[] Error => error ?? (error = new byte[ErrorBytes]);

        public static void Check(Status status) {
            if (status == Status.Ok) return;
            int length = Array.IndexOf(error, (byte)0, MessageOffset) - MessageOffset;
            throw new NavException(status, Encoding.UTF8.GetString(error, MessageOffset, length));
        }

        // The library cannot know an array's length.
        public static T[] Covering<T>(CellRect cells, T[] items) {
            if (items.Length >= (long)cells.Width * cells.Depth) return items;
            throw new ArgumentException("the array has fewer items than the rectangle has cells");
        }

        [DllImport(Library)] public static extern Quat ng_quat_from_euler(Vec3 degrees);
        [DllImport(Library)] public static extern void ng_world_desc_init(out WorldDesc desc, UIntPtr size);
        [DllImport(Library)] public static extern void ng_obstacle_init(out Obstacle obstacle, UIntPtr size);
        [DllImport(Library)] public static extern void ng_agent_init(out Agent agent, UIntPtr size);
        [DllImport(Library)] public static extern void ng_options_init(out PathOptions options, UIntPtr size);

        [DllImport(Library)]
        public static extern Status ng_world_create(ref WorldDesc desc, out IntPtr world, byte[] error);
        [DllImport(Library)] public static extern void ng_world_destroy(IntPtr world);
        [DllImport(Library)]
        public static extern void ng_world_get_info(NavWorld world, out WorldInfo info, UIntPtr size);
        [DllImport(Library)] public static extern IntPtr ng_world_grid(NavWorld world);
        [DllImport(Library)] public static extern ulong ng_world_revision(NavWorld world);
        [DllImport(Library)]
        public static extern Status ng_world_add(NavWorld world, ref Obstacle obstacle, out ulong id, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_get_obstacle(NavWorld world, ulong id, out Obstacle obstacle,
                                                          UIntPtr size, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_update(NavWorld world, ulong id, ref Obstacle obstacle, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_move(NavWorld world, ulong id, Vec3 position, byte[] error);
        [DllImport(Library)] public static extern Status ng_world_remove(NavWorld world, ulong id, byte[] error);
        [DllImport(Library)] public static extern Status ng_world_begin_batch(NavWorld world, byte[] error);
        [DllImport(Library)] public static extern Status ng_world_end_batch(NavWorld world, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_write_walkable(NavWorld world, CellRect cells, byte[] walkable,
                                                            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_write_costs(NavWorld world, CellRect cells, float[] factors, byte[] error);
        [DllImport(Library)] public static extern int ng_world_cell_at(NavWorld world, Vec3 point, ref Cell cell);
        [DllImport(Library)] public static extern Vec3 ng_world_cell_center(NavWorld world, Cell cell);

        [DllImport(Library)]
        public static extern Status ng_grid_create(NavWorld world, ref Agent agent, out IntPtr grid, byte[] error);
        [DllImport(Library)] public static extern void ng_grid_get_info(NavGrid grid, out GridInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_grid_prepare(NavGrid grid, ref PrepareOptions options, byte[] error);
        [DllImport(Library)] public static extern int ng_grid_is_walkable(NavGrid grid, Vec3 point);
        [DllImport(Library)] public static extern ulong ng_grid_blocker(NavGrid grid, Vec3 point);
        [DllImport(Library)]
        public static extern Status ng_grid_can_reach(NavGrid grid, Vec3 from, Vec3 to, Diagonals diagonals,
                                                      out int reaches, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_line_is_clear(NavGrid grid, Vec3 from, Vec3 to, out int clear,
                                                          byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_nearest_walkable(NavGrid grid, Vec3 point, double distance,
                                                             ref Vec3 nearest, out int found, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_read_walkable(NavGrid grid, CellRect cells, [Out] byte[] walkable,
                                                          byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_read_costs(NavGrid grid, CellRect cells, [Out] float[] factors,
                                                       byte[] error);

        [DllImport(Library)]
        public static extern Status ng_search_create(NavWorld world, out IntPtr search, byte[] error);
        [DllImport(Library)] public static extern void ng_search_destroy(IntPtr search);
        [DllImport(Library)]
        public static extern Status ng_find_path(NavSearch search, NavGrid grid, Vec3 start, Vec3 goal,
                                                 ref PathOptions options, NavPath path, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_begin(NavSearch search, NavGrid grid, Vec3 start, Vec3 goal,
                                                    ref PathOptions options, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_step(NavSearch search, ulong expansions, out SearchProgress progress,
                                                   byte[] error);
        [DllImport(Library)] public static extern Status ng_search_finish(NavSearch search, NavPath path, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_would_cut_off(NavSearch search, NavGrid grid, ref Obstacle obstacle,
            Points starts, Points goals, Diagonals diagonals, IntPtr cut, out UIntPtr count, byte[] error);

        [DllImport(Library)] public static extern Status ng_path_create(NavWorld world, out IntPtr path, byte[] error);
        [DllImport(Library)] public static extern void ng_path_destroy(IntPtr path);
        [DllImport(Library)] public static extern Outcome ng_path_outcome(NavPath path);
        [DllImport(Library)] public static extern void ng_path_get_info(NavPath path, out PathInfo info, UIntPtr size);
        [DllImport(Library)] public static extern UIntPtr ng_path_point_count(NavPath path);
        [DllImport(Library)]
        public static extern UIntPtr ng_path_copy_points(NavPath path, [Out] Vec3[] points, UIntPtr capacity);
        [DllImport(Library)]
        public static extern UIntPtr ng_path_copy_cells(NavPath path, [Out] Cell[] cells, UIntPtr capacity);
        [DllImport(Library)]
        public static extern Status ng_path_is_walkable(NavPath path, NavGrid grid, UIntPtr first, out int walkable,
                                                        byte[] error);

        [DllImport(Library)]
        public static extern Status ng_field_create(NavGrid grid, Points goals, ref FieldOptions options,
                                                    out IntPtr field, byte[] error);
        [DllImport(Library)] public static extern void ng_field_destroy(IntPtr field);
        [DllImport(Library)] public static extern Status ng_field_update(NavField field, byte[] error);
        [DllImport(Library)] public static extern Status ng_field_set_goals(NavField field, Points goals, byte[] error);
        [DllImport(Library)] public static extern FieldSample ng_field_sample_at(NavField field, Vec3 point);
        [DllImport(Library)]
        public static extern Status ng_field_find_path(NavField field, Vec3 start, ref PathOptions options,
                                                       NavPath path, byte[] error);

        [DllImport(Library)]
        public static extern Status ng_walker_create(NavGrid grid, ref WalkerDesc desc, out IntPtr walker,
                                                     byte[] error);
        [DllImport(Library)] public static extern void ng_walker_destroy(IntPtr walker);
        [DllImport(Library)]
        public static extern Status ng_walker_set_goal(NavWalker walker, Vec3 goal, ref PathOptions options,
                                                       byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_follow_field(NavWalker walker, NavField field, ref PathOptions options,
                                                           byte[] error);
        [DllImport(Library)] public static extern void ng_walker_stop(NavWalker walker);
        [DllImport(Library)]
        public static extern Status ng_walker_set_speed(NavWalker walker, double speed, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_set_position(NavWalker walker, Vec3 position, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_step(NavWalker walker, NavSearch search, double seconds, byte[] error);
        [DllImport(Library)] public static extern Vec3 ng_walker_position(NavWalker walker);
        [DllImport(Library)] public static extern WalkerState ng_walker_state(NavWalker walker);
        [DllImport(Library)]
        public static extern void ng_walker_get_info(NavWalker walker, out WalkerInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern UIntPtr ng_walker_copy_route(NavWalker walker, [Out] Vec3[] points, UIntPtr capacity);
    }
}
