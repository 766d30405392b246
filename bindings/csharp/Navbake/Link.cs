#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>A way between two points that does not follow the mesh. Changing this object changes no mesh.</summary>
    public sealed class Link
    {
        /// <summary>Its name.</summary>
        public string Name { get; set; } = "";

        /// <summary>The game's own number for it.</summary>
        public ulong Id { get; set; }

        /// <summary>Where it starts.</summary>
        public Vector3 From { get; set; }

        /// <summary>Where it ends.</summary>
        public Vector3 To { get; set; }

        /// <summary>Level, square to the link, and centred on its ends.</summary>
        public float Width { get; set; }

        /// <summary>Whether it leads only from its start to its end.</summary>
        public bool IsOneWay { get; set; }

        /// <summary>The area by which filters price or exclude it.</summary>
        public ushort Area { get; set; }

        /// <summary>
        /// The cost of the whole crossing that it was made with. Null is its length times its area's cost.
        /// </summary>
        public float? Cost { get; set; }

        /// <summary>Whether it is switched on.</summary>
        public bool IsEnabled { get; set; } = true;

        /// <summary>Whether agents wait at it.</summary>
        public bool IsPaused { get; set; }

        /// <summary>Whether it has been removed, or an end of it has no ground.</summary>
        public bool IsDetached { get; internal set; }
    }

    public sealed unsafe partial class NavMesh
    {
        /// <summary>Describes the link with this number.</summary>
        public Link GetLink(int link)
        {
            using var lease = new Lease(this);
            var raw = Sized<RawLink>();
            Check(nq_mesh_link(this, link, ref raw));
            return new Link
            {
                Name = Text(raw.Name, raw.NameLength),
                Id = raw.Id,
                From = raw.From,
                To = raw.To,
                Width = raw.Width,
                IsOneWay = raw.OneWay != 0,
                Area = raw.Area,
                Cost = (raw.Flags & RawLink.HasCost) != 0 ? raw.Cost : null,
                IsEnabled = (raw.Flags & RawLink.Disabled) == 0,
                IsPaused = (raw.Flags & RawLink.Paused) != 0,
                IsDetached = (raw.Flags & RawLink.Detached) != 0,
            };
        }

        /// <summary>Adds a link, and gives its number. That may be one that a removed link had.</summary>
        public int AddLink(Link link)
        {
            byte[] name = Encoding.UTF8.GetBytes(link.Name);
            fixed (byte* bytes = name)
            {
                var raw = new RawLink
                {
                    Name = bytes,
                    NameLength = Count(name.Length),
                    Id = link.Id,
                    From = link.From,
                    To = link.To,
                    Width = link.Width,
                    OneWay = (ushort)(link.IsOneWay ? 1 : 0),
                    Area = link.Area,
                    Cost = link.Cost ?? 0,
                    Flags = (link.Cost.HasValue ? RawLink.HasCost : 0)
                        | (link.IsEnabled ? 0 : RawLink.Disabled)
                        | (link.IsPaused ? RawLink.Paused : 0),
                };
                return Check(nq_mesh_add_link(this, Sized(raw), out var index), index);
            }
        }

        /// <summary>Gives a link new ends.</summary>
        public void MoveLink(int link, Vector3 from, Vector3 to) => Check(nq_mesh_move_link(this, link, from, to));

        /// <summary>Removes a link. The others keep their numbers.</summary>
        public void RemoveLink(int link) => Check(nq_mesh_remove_link(this, link));

        /// <summary>Opens or shuts a link.</summary>
        public void SetLinkEnabled(int link, bool enabled) => Check(nq_mesh_set_link_enabled(this, link, enabled));

        /// <summary>Makes agents wait before a link, as for a lift that is away. Paths still take it.</summary>
        public void SetLinkPaused(int link, bool paused) => Check(nq_mesh_set_link_paused(this, link, paused));

        /// <summary>Changes the cost of a whole crossing. Null is its length times its area's cost.</summary>
        public void SetLinkCost(int link, float? cost) =>
            Check(cost is float given ? nq_mesh_set_link_cost(this, link, given) : nq_mesh_clear_link_cost(this, link));
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawLink
    {
        public const uint HasCost = 1, Disabled = 2, Paused = 4, Detached = 8;

        public uint Size;
        public Vector3 From, To;
        public ushort Area, OneWay;
        public ulong Id;
        public byte* Name;
        public nuint NameLength;
        public float Width, Cost;
        public uint Flags, Reserved;
    }
}
