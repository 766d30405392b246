#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>
    /// Owns an object of the native library. Any number of threads may read one at once, but a call that changes it
    /// needs it to itself.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        private protected Handle(IntPtr pointer) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(pointer);

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>Keeps a handle alive while a struct holds its pointer.</summary>
    internal readonly ref struct Lease
    {
        private readonly Handle? handle;

        public Lease(Handle? handle)
        {
            bool added = false;
            (this.handle = handle)?.DangerousAddRef(ref added);
        }

        public IntPtr Pointer => handle?.DangerousGetHandle() ?? IntPtr.Zero;

        public void Dispose() => handle?.DangerousRelease();
    }
}
