// The size and the abilities of a body.
using System;
using static Navgrid.Native;

#pragma warning disable 169, 414, 649 // Some fields are read or written only by the library.

namespace Navgrid {
    public partial struct Agent {
        public Agent(double radius) {
            ng_agent_init(out this, Size<Agent>.Bytes);
            Radius = radius;
        }

        /// <summary>Its step in a world with this ground. Step itself is negative until you set it.</summary>
        public double StepOn(Layers ground) => ng_agent_step(ref this, ground);

        /// <summary>Throws if a world would refuse it.</summary>
        public void Validate() => Check(ng_agent_check(ref this, Error));
    }

    /// <summary>32 numbers in a row, which C# has no other way to write without `unsafe`.</summary>
    public struct LayerCosts {
        Four a, b, c, d, e, f, g, h;

        public double this[int layer] {
            get { return Part(ref this, layer)[layer % 4]; }
            set { Part(ref this, layer)[layer % 4] = value; }
        }

        static ref Four Part(ref LayerCosts all, int layer) {
            switch (layer >> 2) {
            case 0: return ref all.a;
            case 1: return ref all.b;
            case 2: return ref all.c;
            case 3: return ref all.d;
            case 4: return ref all.e;
            case 5: return ref all.f;
            case 6: return ref all.g;
            case 7: return ref all.h;
            default: throw new ArgumentOutOfRangeException(nameof(layer));
            }
        }

        struct Four {
            double a, b, c, d;

            public double this[int n] {
                get { return Part(ref this, n); }
                set { Part(ref this, n) = value; }
            }

            static ref double Part(ref Four all, int n) {
                switch (n) {
                case 0: return ref all.a;
                case 1: return ref all.b;
                case 2: return ref all.c;
                default: return ref all.d;
                }
            }
        }
    }
}
