#nullable enable
using System;
using System.IO;
using System.Numerics;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// Chooses the tiles of a file to hold in memory. It never touches a mesh, so it can read on another thread.
    /// </summary>
    public sealed unsafe class Streamer : Handle
    {
        private static readonly ReadCallback Callback = Read;

        private readonly Stream file;
        private readonly GCHandle self;
        private ExceptionDispatchInfo? failure;

        /// <summary>Reads the directory of a <c>.nav</c> file, which must be able to seek and must stay open.</summary>
        public Streamer(Stream file) : base(IntPtr.Zero)
        {
            ulong length = (ulong)file.Length;
            (this.file, self) = (file, GCHandle.Alloc(this, GCHandleType.Weak));
            var error = nq_streamer_open(Callback, GCHandle.ToIntPtr(self), length, out handle);
            if (IsInvalid)
            {
                self.Free();
            }
            CheckRead(error);
        }

        /// <summary>The mesh to apply the changes to: the file's, with no tiles.</summary>
        public NavMesh EmptyMesh() => new(Check(nq_streamer_empty_mesh(this, out var mesh), mesh));

        /// <summary>
        /// Adds the changes that bring in the tiles in range of any centre, nearest first, and drop the rest.
        /// </summary>
        public void Follow(ReadOnlySpan<Vector3> centres, float range, TileChanges changes, int mostTiles = int.MaxValue) =>
            CheckRead(nq_streamer_follow(this, First(centres), Count(centres.Length), range, Count(mostTiles), changes));

        /// <summary>
        /// Also loads and keeps these tiles, such as a path's missing ones. They replace those of the call before.
        /// </summary>
        public void Request(ReadOnlySpan<TileKey> tiles) =>
            Check(nq_streamer_request(this, First(tiles), Count(tiles.Length)));

        /// <summary>
        /// Puts rebaked tiles in place of the file's, and leaves in the list those that are in range.
        /// </summary>
        public void Amend(TileChanges changes) => Check(nq_streamer_amend(this, changes));

        /// <summary>
        /// Takes the tiles of a mesh that has been restored or rolled back for those that are loaded.
        /// </summary>
        public void Adopt(NavMesh mesh) => Check(nq_streamer_adopt(this, mesh));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_streamer_free(handle);
            self.Free();
            return true;
        }

        [MonoPInvokeCallback(typeof(ReadCallback))]
        private static bool Read(IntPtr user, ulong offset, byte* into, nuint length)
        {
            var streamer = (Streamer)GCHandle.FromIntPtr(user).Target;
            try
            {
                streamer.file.Position = (long)offset;
                for (var rest = new Span<byte>(into, checked((int)length)); !rest.IsEmpty;)
                {
                    int count = streamer.file.Read(rest);
                    rest = count > 0 ? rest[count..] : throw new EndOfStreamException();
                }
                return true;
            }
            catch (Exception exception)
            {
                // It must not unwind through the library.
                streamer.failure = ExceptionDispatchInfo.Capture(exception);
                return false;
            }
        }

        private void CheckRead(NavError error)
        {
            var thrown = failure;
            failure = null;
            thrown?.Throw();
            Check(error);
        }
    }

    /// <summary>Tiles that are to be put into a mesh or taken out of it.</summary>
    public sealed class TileChanges : Handle
    {
        /// <summary>An empty list.</summary>
        public TileChanges() : base(nq_tile_changes_new()) { }

        /// <summary>How many there are.</summary>
        public int Count => (int)nq_tile_changes_count(this);

        /// <summary>Makes the changes, all at once, and empties the list. Obstacles stay.</summary>
        public void ApplyTo(NavMesh mesh) => Check(nq_mesh_change_tiles(mesh, this));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_tile_changes_free(handle);
            return true;
        }
    }

    /// <summary>What keeps long searches cheap. See <see cref="MeshInfo.IsIndexDue"/>.</summary>
    public sealed class SearchIndex : Handle
    {
        /// <summary>Builds the index of a mesh's tiles. Do this on another thread, with a clone.</summary>
        public SearchIndex(NavMesh mesh) : base(Check(nq_index_build(mesh, out var index), index)) { }

        /// <summary>Puts it to use, on that mesh or a later state of it.</summary>
        public void ApplyTo(NavMesh mesh) => Check(nq_mesh_set_index(mesh, this));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_index_free(handle);
            return true;
        }
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    [return: MarshalAs(UnmanagedType.U1)]
    internal unsafe delegate bool ReadCallback(IntPtr user, ulong offset, byte* into, nuint length);
}
