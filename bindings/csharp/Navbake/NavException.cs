#nullable enable
using System;

namespace Navbake
{
    /// <summary>Why a call failed. A goal that cannot be reached is a status, not an error.</summary>
    public enum NavError
    {
        /// <summary>It did not.</summary>
        None = 0,

        /// <summary>A value is out of range.</summary>
        InvalidArgument = 1,

        /// <summary>A file could not be read.</summary>
        Io = 2,

        /// <summary>The bytes are not a mesh or a save, or are damaged.</summary>
        Format = 3,

        /// <summary>The file needs a later version of the library.</summary>
        Unsupported = 4,

        /// <summary>There is no such area, link, obstacle, agent or object.</summary>
        NotFound = 5,

        /// <summary>There is no mesh within reach of the point.</summary>
        OffMesh = 6,

        /// <summary>The mesh has changed since a search, a field or a polygon's id was made.</summary>
        Stale = 7,

        /// <summary>A fault in the library. Dispose of any handle that the call could change.</summary>
        Internal = 8,

        /// <summary>A bake found nothing walkable.</summary>
        Empty = 100,

        /// <summary>A bake was cancelled.</summary>
        Cancelled = 101,
    }

    /// <summary>A call failed. The message names the cause.</summary>
    public sealed class NavException : Exception
    {
        internal NavException(NavError error, string? message) : base(message) => Error = error;

        /// <summary>The kind of failure.</summary>
        public NavError Error { get; }
    }
}
