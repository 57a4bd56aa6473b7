// Running the step of a crowd, or a build, on the threads of a game.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Navgrid {
    /// <summary>Calls Run once for each number below Count, on any threads, and returns when all have.</summary>
    public delegate void JobRunner(NavJobs jobs);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void JobFunction(IntPtr work, uint number);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate void RunFunction(IntPtr context, IntPtr job, IntPtr work, uint count);

    /// <summary>Some work that can be done side by side. It is valid only until its JobRunner returns.</summary>
    public sealed class NavJobs {
        static readonly RunFunction callback = RunAll;
        static readonly GCHandle desc = GCHandle.Alloc(
            new[] { new JobRunnerDesc { Run = Marshal.GetFunctionPointerForDelegate(callback) } }, GCHandleType.Pinned);
        [ThreadStatic] static NavJobs current;

        readonly Dictionary<long, JobFunction> functions = new Dictionary<long, JobFunction>();
        bool[] hasRun = new bool[0];
        JobRunner runner;
        JobFunction job;
        IntPtr work;
        Exception thrown;

        NavJobs() { }
        public int Count { get; private set; }

        public void Run(int number) {
            if (number < 0 || number >= Count || hasRun[number]) throw new ArgumentOutOfRangeException(nameof(number));
            hasRun[number] = true;
            job(work, (uint)number);
        }

        /// <summary>Gives the address of an ng_job_runner, for this thread until End.</summary>
        internal static IntPtr Begin(JobRunner runner) {
            if (runner == null) return IntPtr.Zero;
            current = current ?? new NavJobs();
            current.runner = runner;
            return desc.AddrOfPinnedObject();
        }

        internal static void End() {
            var fault = current?.thrown;
            if (fault == null) return;
            current.thrown = null;
            throw new AggregateException("the job runner threw, and its jobs were run without it", fault);
        }

#if ENABLE_IL2CPP
        [AOT.MonoPInvokeCallback(typeof(RunFunction))]
#endif
        static void RunAll(IntPtr context, IntPtr job, IntPtr work, uint count) => current.Offer(job, work, (int)count);

        // An exception must not pass through the library, and the step must be whole.
        void Offer(IntPtr function, IntPtr argument, int count) {
            if (!functions.TryGetValue((long)function, out job))
                functions[(long)function] = job = Marshal.GetDelegateForFunctionPointer<JobFunction>(function);
            if (hasRun.Length < count) hasRun = new bool[2 * count];
            Array.Clear(hasRun, 0, count);
            work = argument;
            Count = count;
            try {
                runner(this);
            } catch (Exception fault) {
                thrown = thrown ?? fault;
            }
            for (int number = 0; number < count; number++) {
                if (!hasRun[number]) Run(number);
            }
            Count = 0;
        }
    }
}
