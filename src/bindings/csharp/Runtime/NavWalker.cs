// Walkers.
using System;
using System.Collections.Generic;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>Follows a route at a speed, and replans when the world changes.</summary>
    public sealed class NavWalker : NavHandle {
        // Set while it is in a crowd. Each keeps the other from the finalizer, which must not run beside a step.
        internal IDictionary<ulong, NavWalker> Fellows;
        internal NavHandle Crowd;

        public NavWalker(NavGrid grid, Vec3 position, double speed, WalkerFlags flags = WalkerFlags.None) {
            ng_walker_desc_init(out var desc, Size<WalkerDesc>.Bytes);
            desc.Flags = flags;
            desc.Position = position;
            desc.Speed = speed;
            Check(ng_walker_create(grid, ref desc, out handle, Error));
            Adopt(grid);
        }

        internal NavWalker(IntPtr restored, NavGame game) {
            handle = restored;
            Adopt(game.World.Wrap(ng_walker_grid(this)));
            Borrow(Array.Find(game.Fields, field => field.DangerousGetHandle() == ng_walker_field(this)));
        }

        protected override void Dispose(bool disposing) {
            if (disposing && !IsClosed) Fellows?.Remove(Member);
            base.Dispose(disposing);
        }

        internal override void Destroy() => ng_walker_destroy(handle);

        /// <summary>Its id in its crowd, or 0.</summary>
        public ulong Member => ng_walker_member(this);
        public WalkerState State => ng_walker_state(this);
        public WalkerInfo Info { get { ng_walker_get_info(this, out var info, Size<WalkerInfo>.Bytes); return info; } }

        public WalkerDesc Desc { get { ng_walker_get_desc(this, out var desc, Size<WalkerDesc>.Bytes); return desc; } }

        /// <summary>Those of its goal, as it uses them.</summary>
        public PathOptions Options {
            get { ng_walker_get_options(this, out var options, Size<PathOptions>.Bytes); return options; }
        }

        public ulong UserData {
            get { return Desc.UserData; }
            set { ng_walker_set_user_data(this, value); }
        }

        public Vec3 Position {
            get { return ng_walker_position(this); }
            set { Check(ng_walker_set_position(this, value, Error)); }
        }

        public void SetGoal(Vec3 goal, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_walker_set_goal(this, goal, ref chosen, Error));
            Borrow(null);
        }

        /// <summary>Heads for another walker, or as near to it as it can. Call it before every step.</summary>
        public void Chase(NavWalker quarry, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_walker_chase(this, quarry, ref chosen, Error));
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
        public void Step(NavSearch search, double seconds) =>
            Check(ng_walker_step(this, search, seconds, Error));
        /// <summary>The points still ahead. Writes as many as fit, and returns how many there are.</summary>
        public int CopyRoute(Vec3[] points) => (int)ng_walker_copy_route(this, points, Capacity(points));
        /// <summary>The same for what happened in its last step.</summary>
        public int CopyEvents(WalkerEvent[] events) => (int)ng_walker_copy_events(this, events, Capacity(events));
        public int CopyLines(DebugLine[] lines) => (int)ng_walker_copy_lines(this, lines, Capacity(lines));

        /// <summary>The info of many walkers in one call.</summary>
        public static void Read(NavWalker[] walkers, WalkerInfo[] infos) {
            var addresses = Array.ConvertAll(walkers, walker => walker.DangerousGetHandle());
            using (new Bundle(walkers))
                ng_read_walkers(addresses, Capacity(walkers), Holding(walkers.Length, infos), Size<WalkerInfo>.Bytes);
        }

        /// <summary>In lengths a second each second, and degrees a second. Either may be infinite.</summary>
        public void SetLimits(double acceleration, double turnRate) =>
            Check(ng_walker_set_limits(this, acceleration, turnRate, Error));
        public void Push(Vec3 offset) => Check(ng_walker_push(this, offset, Error));

        /// <summary>In place of Step, for a body that physics moves: the velocity that it wants. Then Report.</summary>
        public Vec3 Steer(NavSearch search, double seconds) {
            Check(ng_walker_steer(this, search, seconds, out var velocity, Error));
            return velocity;
        }

        public void Report(Vec3 position) => Check(ng_walker_report(this, position, Error));
        public void HoldOnLink(bool holds) => Check(ng_walker_hold_on_link(this, holds ? 1 : 0, Error));
        public void FinishLink() => Check(ng_walker_finish_link(this, Error));
    }
}
