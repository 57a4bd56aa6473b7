// Runs every method of Tests whose name starts in lower case.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Navgrid;

sealed partial class Tests {
    static readonly Dictionary<string, string> OtherNames = new Dictionary<string, string> {
        ["rect"] = "CellRect", ["options"] = "PathOptions", ["node"] = "SearchNode", ["change"] = "GridChange",
        ["hit"] = "RayHit", ["range"] = "WalkRange", ["meshdesc"] = "ModelDesc", ["meshinfo"] = "ModelInfo",
        ["points"] = "Items", ["floors"] = "Items", ["members"] = "Items", ["jobrunner"] = "JobRunnerDesc"
    };

    static IEnumerable<int> Offsets(Type type) =>
        type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Select(field => (int)Marshal.OffsetOf(type, field.Name));

    // Each line has a struct's name, its size and its fields' offsets, from the C compiler.
    void structs_are_laid_out_as_in_the_headers() {
        var lines = File.ReadAllLines("layouts.txt").Select(line => line.Split(' ')).ToArray();
        Expect(lines.Length > 30);
        foreach (var words in lines.Where(words => words[0] != "ng_error")) {
            string name = words[0].Substring("ng_".Length).Replace("_", "");
            name = OtherNames.TryGetValue(name, out var other) ? other : name;
            var type = typeof(Native).Assembly.GetType("Navgrid." + name, throwOnError: true, ignoreCase: true);
            if (!Offsets(type).Prepend(Marshal.SizeOf(type)).SequenceEqual(words.Skip(1).Select(int.Parse)))
                throw new Exception($"{type} differs from {words[0]}");
        }
    }

    void every_import_is_in_the_library() => Marshal.PrelinkAll(typeof(Native));

    static void Main() {
        var methods = typeof(Tests).GetMethods(BindingFlags.Instance | BindingFlags.NonPublic);
        foreach (var test in methods.Where(method => char.IsLower(method.Name[0]))) {
            Console.WriteLine(test.Name);
            test.Invoke(new Tests(), null);
            // What the test left undisposed is finalized now, in whatever order.
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
