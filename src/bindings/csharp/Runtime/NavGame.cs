// Saving and restoring.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>A world and what goes with it. A restored one has the same ids, and goes on bit for bit as the original
    /// does. Disposing it disposes them all.</summary>
    public sealed class NavGame : IDisposable {
        public NavWorld World;
        /// <summary>Up to date, and with every one that a walker follows.</summary>
        public NavField[] Fields = { };
        public NavWalker[] Walkers = { };
        /// <summary>Every one that a walker is in. All their members must be among the walkers.</summary>
        public NavCrowd[] Crowds = { };

        public NavGame(NavWorld world) { World = world; }

        NavHandle[] Parts => new NavHandle[] { World }.Concat(Fields).Concat(Walkers).Concat(Crowds).ToArray();
        static Pinned Addresses(NavHandle[] parts) => new Pinned(Array.ConvertAll(parts, p => p.DangerousGetHandle()));

        /// <summary>It counts as an edit for threading.</summary>
        public byte[] Save() {
            World.DestroyUnusedGrids();
            using (new Bundle(Parts))
            using (var fields = Addresses(Fields))
            using (var walkers = Addresses(Walkers))
            using (var crowds = Addresses(Crowds)) {
                ng_game_init(out var game, Size<Game>.Bytes);
                game.World = World.DangerousGetHandle();
                game.Fields = fields.Items.First;
                game.FieldCount = fields.Items.Count;
                game.Walkers = walkers.Items.First;
                game.WalkerCount = walkers.Items.Count;
                game.Crowds = crowds.Items.First;
                game.CrowdCount = crowds.Items.Count;
                Check(ng_game_save(ref game, null, UIntPtr.Zero, out var size, Error));
                var bytes = new byte[(long)size];
                Check(ng_game_save(ref game, bytes, size, out size, Error));
                return bytes;
            }
        }

        static T[] TakeOut<T>(IntPtr list, UIntPtr count, Func<IntPtr, T> wrap) {
            var taken = new T[(int)count];
            for (int n = 0; n < taken.Length; n++) {
                taken[n] = wrap(Marshal.ReadIntPtr(list, n * IntPtr.Size));
                Marshal.WriteIntPtr(list, n * IntPtr.Size, IntPtr.Zero);
            }
            return taken;
        }

        public static NavGame Restore(byte[] bytes) {
            ng_game_init(out var game, Size<Game>.Bytes);
            Check(ng_game_restore(bytes, Capacity(bytes), ref game, Error));
            var made = new NavGame(new NavWorld(game.World));
            game.World = IntPtr.Zero;
            made.Fields = TakeOut(game.Fields, game.FieldCount, field => new NavField(field, made.World));
            made.Walkers = TakeOut(game.Walkers, game.WalkerCount, walker => new NavWalker(walker, made));
            made.Crowds = TakeOut(game.Crowds, game.CrowdCount,
                                  crowd => new NavCrowd(crowd, made.World, made.Walkers));
            ng_game_destroy(ref game);
            return made;
        }

        public void Dispose() {
            foreach (var part in Parts) part.Dispose();
        }
    }
}
