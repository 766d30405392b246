#if !NAVQUERY_ONLY
#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Navbake
{
    /// <summary>Passes a bake's progress on, and stops it on a cancellation or an exception.</summary>
    internal sealed class Watcher : IDisposable
    {
        private static readonly ProgressCallback Callback = Report;

        private readonly IProgress<float>? progress;
        private readonly CancellationToken cancellation;
        private readonly GCHandle self;
        private ExceptionDispatchInfo? failure;

        public Watcher(IProgress<float>? progress, CancellationToken cancellation) =>
            (this.progress, this.cancellation, self) = (progress, cancellation, GCHandle.Alloc(this));

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)]
        private delegate bool ProgressCallback(IntPtr user, nuint done, nuint total);

        public static IntPtr Entry { get; } = Marshal.GetFunctionPointerForDelegate(Callback);

        public IntPtr User => GCHandle.ToIntPtr(self);

        public void ThrowIfStopped() => failure?.Throw();

        public void Dispose() => self.Free();

        [MonoPInvokeCallback(typeof(ProgressCallback))]
        private static bool Report(IntPtr user, nuint done, nuint total)
        {
            var watcher = (Watcher)GCHandle.FromIntPtr(user).Target;
            try
            {
                watcher.progress?.Report((float)done / total);
                watcher.cancellation.ThrowIfCancellationRequested();
                return true;
            }
            catch (Exception exception)
            {
                // It must not unwind through the library.
                watcher.failure = ExceptionDispatchInfo.Capture(exception);
                return false;
            }
        }
    }
}
#endif
