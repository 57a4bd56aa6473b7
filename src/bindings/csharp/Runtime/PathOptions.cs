// How to search.
using System;
using static Navgrid.Native;

#pragma warning disable 169, 414, 649 // Some fields are read or written only by the library.

namespace Navgrid {
    public enum Algorithm : uint { Auto, AStar, Dijkstra, Greedy, Jps, DStar }
    public enum Heuristic : uint { Octile, Euclidean, Manhattan }
    public enum Smooth : uint { None, Corners, Line, Curve }
    [Flags] public enum OptionFlags : uint { None = 0, Classic = 1, Partial = 2, Repair = 4 }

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
        public double Within;

        public PathOptions(Smooth smooth) {
            ng_options_init(out this, Size<PathOptions>.Bytes);
            Smooth = smooth;
        }

        public static PathOptions Default => new PathOptions(Smooth.None);

        /// <summary>Throws if a search on that grid would refuse it.</summary>
        public void Validate(NavGrid grid) => Check(ng_options_check(ref this, grid, Error));
    }
}
