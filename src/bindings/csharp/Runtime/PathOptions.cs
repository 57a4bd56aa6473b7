// How to search.
using System;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>Start from Default or from the constructor: the library refuses one that is all zeros.</summary>
    public partial struct PathOptions {
        public PathOptions(Smooth smooth) {
            ng_options_init(out this, Size<PathOptions>.Bytes);
            Smooth = smooth;
        }

        public static PathOptions Default => new PathOptions(Smooth.None);

        /// <summary>Navmesh, and not Auto, if one of the options needs the mesh.</summary>
        public Algorithm ImpliedAlgorithm => ng_options_algorithm(ref this);

        /// <summary>Throws if a search on that grid would refuse it.</summary>
        public void Validate(NavGrid grid) => Check(ng_options_check(ref this, grid, Error));
    }
}
