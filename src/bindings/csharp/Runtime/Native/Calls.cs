// What every call into the library needs: its name, errors, sizes and arrays.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Navgrid {
    static class Size<T> { public static readonly UIntPtr Bytes = (UIntPtr)Marshal.SizeOf(typeof(T)); }

    struct Pinned : IDisposable {
        GCHandle pin;
        public readonly Items Items;

        public Pinned(Array items) : this(items, items.Length) { }

        public Pinned(Array items, int count) {
            if (count < 0 || count > items.Length) throw new ArgumentOutOfRangeException(nameof(count));
            pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            Items = new Items { First = pin.AddrOfPinnedObject(), Count = (UIntPtr)count };
        }

        public void Dispose() => pin.Free();
    }

    static partial class Native {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "navgrid";
#endif

        // An ng_error, as bytes, so that a call that works pays nothing for it.
        [ThreadStatic] static byte[] error;
        public static byte[] Error => error ?? (error = new byte[ErrorBytes]);

        public static void Check(Status status) {
            if (status != Status.Ok) throw new NavException(status, TextAt(MessageOffset), TextAt(FieldOffset));
        }

        static string TextAt(int offset) =>
            Encoding.UTF8.GetString(error, offset, Array.IndexOf(error, (byte)0, offset) - offset);

        // The library cannot know an array's length.
        public static T[] Covering<T>(CellRect cells, T[] items) {
            if (items.Length >= (long)cells.Width * cells.Depth) return items;
            throw new ArgumentException("the array has fewer items than the rectangle has cells");
        }

        public static T[] Holding<T>(long count, T[] items) {
            if (items.Length >= count) return items;
            throw new ArgumentException($"the array has {items.Length} items, and needs {count}");
        }

        public static UIntPtr Capacity(Array items) => (UIntPtr)items.Length;
    }
}
