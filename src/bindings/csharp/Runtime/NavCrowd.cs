// Crowds.
using System;
using System.Collections.Generic;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>Steps its walkers together, and keeps them out of each other's way.</summary>
    public sealed class NavCrowd : NavHandle {
        readonly Dictionary<ulong, NavWalker> members = new Dictionary<ulong, NavWalker>();

        public NavCrowd(NavWorld world) {
            ng_crowd_desc_init(out var desc, Size<CrowdDesc>.Bytes);
            Check(ng_crowd_create(world, ref desc, out handle, Error));
            Adopt(world);
        }

        internal NavCrowd(IntPtr restored, NavWorld world, NavWalker[] walkers) {
            handle = restored;
            Adopt(world);
            foreach (var walker in walkers) {
                if (ng_crowd_walker(this, walker.Member) == walker.DangerousGetHandle()) Enrol(walker);
            }
        }

        internal override void Destroy() => ng_crowd_destroy(handle);

        void Enrol(NavWalker walker) {
            members[walker.Member] = walker;
            walker.Fellows = members;
            walker.Crowd = this;
        }

        public CrowdInfo Info { get { ng_crowd_get_info(this, out var info, Size<CrowdInfo>.Bytes); return info; } }
        public void SetPlanningBudget(ulong budget) => Check(ng_crowd_set_planning_budget(this, budget, Error));

        /// <summary>The walker leaves again when it is disposed.</summary>
        public ulong Add(NavWalker walker) {
            Check(ng_crowd_add(this, walker, out var id, Error));
            Enrol(walker);
            return id;
        }

        public void Remove(ulong id) {
            Check(ng_crowd_remove(this, id, Error));
            members[id].Fellows = null;
            members[id].Crowd = null;
            members.Remove(id);
        }

        /// <summary>The first for 0, and 0 after the last.</summary>
        public ulong NextMember(ulong after) => ng_crowd_next_member(this, after);
        /// <summary>Null for a stale id.</summary>
        public NavWalker GetWalker(ulong id) => ng_crowd_walker(this, id) == IntPtr.Zero ? null : members[id];

        public MemberInfo GetMember(ulong id) {
            Check(ng_crowd_get_member(this, id, out var info, Size<MemberInfo>.Bytes, Error));
            return info;
        }

        public void SetWeight(ulong id, double weight) => Check(ng_crowd_set_weight(this, id, weight, Error));
        public void SetPinned(ulong id, bool isPinned) => Check(ng_crowd_set_pinned(this, id, isPinned ? 1 : 0, Error));
        public void SetHoldsGround(ulong id, bool holdsGround) =>
            Check(ng_crowd_set_holds_ground(this, id, holdsGround ? 1 : 0, Error));
        public void SetHeadway(ulong id, double seconds) => Check(ng_crowd_set_headway(this, id, seconds, Error));
        /// <summary>It walks through the members of the teams whose bits are in `ignoredTeams`.</summary>
        public void SetTeam(ulong id, uint team, uint ignoredTeams = 0) =>
            Check(ng_crowd_set_team(this, id, team, ignoredTeams, Error));

        /// <summary>Sends the first `count` of some members to one goal.</summary>
        public void Order(ulong[] ids, int count, Vec3 goal, OrderFlags flags = OrderFlags.None,
                          PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            using (var pinned = new Pinned(ids, count))
                Check(ng_crowd_order(this, pinned.Items, goal, ref chosen, flags, Error));
            for (int n = 0; n < count; n++) members[ids[n]].Borrow(null);
        }

        /// <summary>The result is the same with a runner as without.</summary>
        public void Step(double seconds, JobRunner runner = null) {
            var status = ng_crowd_step(this, seconds, NavJobs.Begin(runner), Error);
            NavJobs.End();
            Check(status);
        }

        /// <summary>What happened in its last step. Writes as many as fit, and returns how many there are.</summary>
        public int CopyEvents(WalkerEvent[] events) => (int)ng_crowd_copy_events(this, events, Capacity(events));
        /// <summary>The same for the info of each member, in the order of NextMember.</summary>
        public int ReadMembers(WalkerInfo[] infos) =>
            (int)ng_crowd_read_members(this, infos, Size<WalkerInfo>.Bytes, Capacity(infos));
        public int CopyLines(DebugLine[] lines) => (int)ng_crowd_copy_lines(this, lines, Capacity(lines));

        public int FindNear(Vec3 point, double distance, ulong[] ids) {
            Check(ng_crowd_find_near(this, point, distance, ids, Capacity(ids), out var count, Error));
            return (int)count;
        }

        /// <summary>The same, for the members of the teams whose bits are in `teams`.</summary>
        public int FindNear(Vec3 point, double distance, uint teams, ulong[] ids) {
            Check(ng_crowd_find_near_in_teams(this, point, distance, teams, ids, Capacity(ids), out var count, Error));
            return (int)count;
        }
    }
}
