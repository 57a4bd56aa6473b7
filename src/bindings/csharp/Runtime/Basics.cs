// Errors, vectors, cells and layers. The fields of structs are in Native/Declarations.cs.
using System;
using System.Runtime.InteropServices;
using static Navgrid.Native;

namespace Navgrid {
    public sealed class NavException : Exception {
        public Status Status { get; }
        /// <summary>The field or the argument at fault, as C names it, such as "radius". It may be empty.</summary>
        public string Field { get; }

        internal NavException(Status status, string message, string field = "") : base(message) {
            Status = status;
            Field = field;
        }
    }

    public static class NavLibrary {
        /// <summary>Of the native library that is loaded, such as "1.1.0".</summary>
        public static string Version => Marshal.PtrToStringAnsi(ng_version());

        /// <summary>The words that scene files and JSON use.</summary>
        public static string NameOf(Outcome outcome) => Marshal.PtrToStringAnsi(ng_outcome_name(outcome));
        public static string NameOf(Algorithm algorithm) => Marshal.PtrToStringAnsi(ng_algorithm_name(algorithm));
        public static string NameOf(Verdict verdict) => Marshal.PtrToStringAnsi(ng_place_verdict_name(verdict));
        public static string NameOf(WalkerState state) => Marshal.PtrToStringAnsi(ng_walker_state_name(state));
        public static string NameOf(EventKind kind) => Marshal.PtrToStringAnsi(ng_event_name(kind));
        public static string NameOf(BarrierKind kind) => Marshal.PtrToStringAnsi(ng_barrier_name(kind));
        /// <summary>The key of an agent that opens a barrier, such as "step"; empty if none does.</summary>
        public static string SettingOf(BarrierKind kind) => Marshal.PtrToStringAnsi(ng_barrier_setting(kind));
    }

    public partial struct Vec3 {
        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    public partial struct Quat {
        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
        public static Quat Euler(double x, double y, double z) => ng_quat_from_euler(new Vec3(x, y, z));
        public Vec3 ToEuler() => ng_quat_to_euler(this);
        public static Quat Slerp(Quat from, Quat to, double t) => ng_quat_slerp(from, to, t);
        public Quat After(Quat first) => ng_quat_multiply(this, first);
        public Vec3 Rotate(Vec3 vector) => ng_quat_rotate(this, vector);
#if UNITY_5_3_OR_NEWER
        public static implicit operator Quat(UnityEngine.Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
#endif
    }

    public partial struct Cell {
        public Cell(int i, int k) { I = i; K = k; }
    }

    /// <summary>An array over a rectangle of cells runs along I first.</summary>
    public partial struct CellRect {
        public CellRect(int i, int k, int width, int depth) { I = i; K = k; Width = width; Depth = depth; }
    }

    /// <summary>A bit for each of the 32 layers. It converts to and from a uint, and from a LayerMask.</summary>
    public struct Layers {
        uint bits;
        public static Layers All => uint.MaxValue;
        public static Layers Only(int layer) => 1u << layer;
        public override string ToString() => bits.ToString();
        public static implicit operator Layers(uint bits) => new Layers { bits = bits };
        public static implicit operator uint(Layers layers) => layers.bits;
#if UNITY_5_3_OR_NEWER
        public static implicit operator Layers(UnityEngine.LayerMask mask) => unchecked((uint)mask.value);
#endif
    }
}
