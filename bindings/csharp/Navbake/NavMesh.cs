#nullable enable
using System;
using System.Numerics;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// A navigation mesh with its obstacles. Points are in the level's axes and units. A call that fills a span writes
    /// as many as fit, and returns how many there are in all.
    /// </summary>
    public sealed unsafe partial class NavMesh : Handle
    {
        internal NavMesh(IntPtr pointer) : base(pointer) { }

        /// <summary>Reads and checks a <c>.nav</c> file.</summary>
        public static NavMesh Load(string path) => new(Check(nq_mesh_load(path, out var mesh), mesh));

        /// <summary>Reads and checks a <c>.nav</c> file that is in memory.</summary>
        public static NavMesh FromBytes(ReadOnlySpan<byte> file) =>
            new(Check(nq_mesh_from_bytes(First(file), Count(file.Length), out var mesh), mesh));

        /// <summary>All of it as bytes: its tiles, obstacles, switches and links.</summary>
        public byte[] Save() => TakeBytes(Check(nq_mesh_save(this, out var save), save));

        /// <summary>Reads what <see cref="Save"/> gave. The ids of obstacles and polygons are still good.</summary>
        public static NavMesh Restore(ReadOnlySpan<byte> save) =>
            new(Check(nq_mesh_restore(First(save), Count(save.Length), out var mesh), mesh));

        /// <summary>A cheap copy that later changes leave alone, for another thread or to roll back to.</summary>
        public NavMesh Clone() => new(nq_mesh_clone(this));

        /// <summary>Checks the polygons' geometry, and throws at the first defect.</summary>
        public void Validate() => Check(nq_mesh_validate(this));

        /// <summary>What it was made for, and how much it holds.</summary>
        public MeshInfo Info
        {
            get
            {
                var info = Sized<MeshInfo>();
                return Check(nq_mesh_info(this, ref info), info);
            }
        }

        /// <summary>A box round it, unless it has no tiles.</summary>
        public (Vector3 Min, Vector3 Max)? Bounds =>
            Found(nq_mesh_bounds(this, out var min, out var max)) ? (min, max) : null;

        /// <summary>The number of the area with this name.</summary>
        public ushort AreaNamed(string name) => Check(nq_mesh_area_named(this, name, out var area), area);

        /// <summary>An area's name, and its cost now. That is infinite while it is switched off.</summary>
        public (string Name, float Cost) GetArea(ushort area)
        {
            using var lease = new Lease(this);
            var raw = Sized<RawArea>();
            Check(nq_mesh_area(this, area, ref raw));
            return (Text(raw.Name, raw.NameLength), raw.Cost);
        }

        /// <summary>Lets every query into an area, or keeps them all out.</summary>
        public void SetAreaEnabled(ushort area, bool enabled) => Check(nq_mesh_set_area_enabled(this, area, enabled));

        /// <summary>Changes an area's cost for every query whose filter does not give one.</summary>
        public void SetAreaCost(ushort area, float cost) => Check(nq_mesh_set_area_cost(this, area, cost));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_mesh_free(handle);
            return true;
        }
    }
}
