// The lifetimes of native objects.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Navgrid {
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

    /// <summary>Keeps several objects alive.</summary>
    sealed class Bundle : NavHandle {
        readonly List<Lease> leases = new List<Lease>();

        public Bundle(NavHandle[] parts) {
            handle = (IntPtr)1;
            foreach (var part in parts) leases.Add(new Lease(part));
        }

        internal override void Destroy() => leases.ForEach(lease => lease.Dispose());
    }

    /// <summary>Keeps an object alive while a call has only its address. It may be null.</summary>
    struct Lease : IDisposable {
        readonly NavHandle held;
        public IntPtr Address => held == null ? IntPtr.Zero : held.DangerousGetHandle();

        public Lease(NavHandle held) {
            bool added = false;
            held?.DangerousAddRef(ref added);
            this.held = held;
        }

        public void Dispose() => held?.DangerousRelease();
    }
}
