#nullable enable
using System;
using System.Numerics;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// Agents that walk to their goals and avoid each other. Give every call about an agent the same mesh, or a later
    /// state of it.
    /// </summary>
    public sealed class Crowd : Handle
    {
        internal static readonly Crowd None = new(IntPtr.Zero);

        private Crowd(IntPtr pointer) : base(pointer) { }

        /// <summary>A crowd with nobody in it.</summary>
        public Crowd() : base(nq_crowd_new()) { }

        /// <summary>Where an agent is and what it is doing.</summary>
        public Agent this[AgentId id]
        {
            get
            {
                var agent = Sized<Agent>();
                return Check(nq_crowd_agent(this, id, ref agent), agent);
            }
        }

        /// <summary>
        /// Adds an agent with no goal, on the nearest ground within 1 m. It keeps a copy of the filter.
        /// </summary>
        public AgentId Add(NavMesh mesh, Vector3 at, AgentSettings? settings = null, Filter? filter = null)
        {
            using var lease = new Lease(filter);
            var given = Sized(settings ?? AgentSettings.For(mesh));
            given.Filter = lease.Pointer;
            return Check(nq_crowd_add(this, mesh, at, given, out var id), id);
        }

        /// <summary>Removes an agent.</summary>
        public void Remove(AgentId id) => Check(nq_crowd_remove(this, id));

        /// <summary>An agent's settings. Its filter is copied into the one given.</summary>
        public AgentSettings GetSettings(AgentId id, Filter? filter = null)
        {
            var settings = Sized<AgentSettings>();
            return Check(nq_crowd_agent_settings(this, id, filter ?? Filter.None, ref settings), settings);
        }

        /// <summary>Changes an agent's settings and its filter.</summary>
        public void SetSettings(NavMesh mesh, AgentId id, AgentSettings settings, Filter? filter)
        {
            using var lease = new Lease(filter);
            settings.Filter = lease.Pointer;
            Check(nq_crowd_set_settings(this, mesh, id, Sized(settings)));
        }

        /// <summary>Sends an agent to a point. To chase something, call this every frame.</summary>
        public void SetGoal(AgentId id, Vector3 goal) => Check(nq_crowd_set_goal(this, id, goal));

        /// <summary>Moves an agent at this velocity from now on, in place of any goal.</summary>
        public void SetVelocity(AgentId id, Vector3 velocity) => Check(nq_crowd_set_velocity(this, id, velocity));

        /// <summary>Slides an agent towards a point in place of its next move, for root motion or knockback.</summary>
        public void SetPosition(NavMesh mesh, AgentId id, Vector3 point) =>
            Check(nq_crowd_set_position(this, mesh, id, point));

        /// <summary>Puts an agent at rest on the nearest ground within 1 m of a point. It keeps its goal.</summary>
        public void Teleport(NavMesh mesh, AgentId id, Vector3 point) =>
            Check(nq_crowd_teleport(this, mesh, id, point));

        /// <summary>Takes an agent's goal or velocity away.</summary>
        public void Stop(AgentId id) => Check(nq_crowd_stop(this, id));

        /// <summary>Puts an agent that is on a link at its far end.</summary>
        public void FinishLink(AgentId id) => Check(nq_crowd_finish_link(this, id));

        /// <summary>Puts an agent that is on a link back at its near end.</summary>
        public void CancelLink(AgentId id) => Check(nq_crowd_cancel_link(this, id));

        /// <summary>Sets how many nodes a step may expand in finding paths.</summary>
        public void SetSearchBudget(int nodes) => Check(nq_crowd_set_search_budget(this, Count(nodes)));

        /// <summary>Lets at most a second pass.</summary>
        public void Step(NavMesh mesh, float seconds) => Check(nq_crowd_step(this, mesh, seconds));

        /// <summary>The same for agents of several sizes, each on the mesh at its profile.</summary>
        public void Step(ReadOnlySpan<NavMesh> meshes, float seconds)
        {
            using var lease = new MeshLease(meshes);
            Check(nq_crowd_step_profiles(this, lease.Pointers, Count(meshes.Length), seconds));
        }

        /// <summary>Lists as many of the agents as fit, and counts them all.</summary>
        public int GetAgents(Span<AgentId> into) =>
            (int)Check(nq_crowd_agents(this, ref First(into), Count(into.Length), out var count), count);

        /// <summary>The same for the points of an agent's way.</summary>
        public int GetPoints(NavMesh mesh, AgentId id, Span<Vector3> into) =>
            (int)Check(nq_crowd_agent_points(this, mesh, id, ref First(into), Count(into.Length), out var count), count);

        /// <summary>A copy, to roll back to beside a clone of the mesh.</summary>
        public Crowd Clone() => new(nq_crowd_clone(this));

        /// <summary>The crowd as bytes, given the meshes that it walks on.</summary>
        public byte[] Save(params NavMesh[] meshes)
        {
            using var lease = new MeshLease(meshes);
            return TakeBytes(Check(nq_crowd_save(this, lease.Pointers, Count(meshes.Length), out var save), save));
        }

        /// <summary>
        /// Reads what <see cref="Save"/> gave. On the same meshes, or restored copies, it goes on bit for bit.
        /// </summary>
        public static Crowd Restore(ReadOnlySpan<byte> save, params NavMesh[] meshes)
        {
            using var lease = new MeshLease(meshes);
            Check(nq_crowd_restore(First(save), Count(save.Length), lease.Pointers, Count(meshes.Length), out var crowd));
            return new(crowd);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_crowd_free(handle);
            return true;
        }
    }

    /// <summary>A <see cref="Lease"/> on each of several meshes.</summary>
    internal readonly ref struct MeshLease
    {
        [ThreadStatic]
        private static IntPtr[]? room;

        private readonly ReadOnlySpan<NavMesh> meshes;

        public MeshLease(ReadOnlySpan<NavMesh> all)
        {
            Pointers = room = room?.Length >= all.Length ? room : new IntPtr[all.Length];
            meshes = default;
            try
            {
                foreach (var mesh in all)
                {
                    Pointers[meshes.Length] = new Lease(mesh).Pointer;
                    meshes = all[..(meshes.Length + 1)];
                }
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public IntPtr[] Pointers { get; }

        public void Dispose()
        {
            foreach (var mesh in meshes)
            {
                mesh?.DangerousRelease();
            }
        }
    }
}
