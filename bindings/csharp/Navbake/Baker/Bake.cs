#if !NAVQUERY_ONLY
#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>A mesh, and an account of how it was made.</summary>
    public sealed unsafe class Bake : Handle
    {
        private Bake(IntPtr pointer) : base(pointer) { }

        /// <summary>Bakes a level, and returns when that is done.</summary>
        /// <param name="level">The geometry.</param>
        /// <param name="settings">What decides the mesh.</param>
        /// <param name="threads">How many work. 0 is one for each processor.</param>
        /// <param name="cache">A folder to keep tiles in, so that later bakes redo only what has changed.</param>
        /// <param name="progress">Is told the share that is done, from the baker's threads.</param>
        /// <param name="cancellation">Is looked at after each tile.</param>
        public static Bake Run(
            Level level,
            Settings settings,
            int threads = 0,
            string? cache = null,
            IProgress<float>? progress = null,
            CancellationToken cancellation = default)
        {
            using var watcher = new Watcher(progress, cancellation);
            fixed (byte* folder = cache == null ? null : Encoding.UTF8.GetBytes(cache + '\0'))
            {
                var options = new RawBakeOptions { Threads = threads, Cache = folder, Progress = Watcher.Entry, User = watcher.User };
                var error = nb_bake(level, settings, Sized(options), out var pointer);
                var bake = new Bake(pointer);
                watcher.ThrowIfStopped();
                return Check(error, bake);
            }
        }

        /// <summary>The account.</summary>
        public BakeInfo Info
        {
            get
            {
                var info = Sized<BakeInfo>();
                return Check(nb_bake_info(this, ref info), info);
            }
        }

        /// <summary>What is doubtful in the level or the settings.</summary>
        public Warning[] GetWarnings() =>
            Warning.ListOf(this, (nuint index, ref RawWarning raw) => nb_bake_warning(this, index, ref raw));

        /// <summary>A mesh to query, which outlasts the bake.</summary>
        public NavMesh ToMesh() => new(Check(nb_bake_mesh(this, out var mesh), mesh));

        /// <summary>The content of a <c>.nav</c> file.</summary>
        public byte[] ToBytes()
        {
            using var lease = new Lease(this);
            Check(nb_bake_bytes(this, out var bytes, out var length));
            return new ReadOnlySpan<byte>((void*)bytes, checked((int)length)).ToArray();
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nb_bake_free(handle);
            return true;
        }
    }

    /// <summary>The account of a bake.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BakeInfo
    {
        private readonly uint size, warningCount;

        /// <summary>The tiles that geometry reaches.</summary>
        public int Tiles { get; }

        /// <summary>Those of them that did not come from the cache.</summary>
        public int TilesBaked { get; }

        /// <summary>How long it took.</summary>
        public double Seconds { get; }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawBakeOptions
    {
        public uint Size;
        public int Threads;
        public byte* Cache;
        public IntPtr Progress, User;
    }
}
#endif
