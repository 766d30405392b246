#if !NAVQUERY_ONLY
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>Something doubtful in the level or the settings.</summary>
    public sealed class Warning
    {
        private Warning(RawWarning raw)
        {
            (Code, Message) = (Marshal.PtrToStringUTF8(raw.Code), Marshal.PtrToStringUTF8(raw.Message));
            At = raw.HasPlace != 0 ? (raw.X, raw.Y, raw.Z) : null;
        }

        internal delegate NavError Source(nuint index, ref RawWarning warning);

        /// <summary>The kind of warning, for programs.</summary>
        public string Code { get; }

        /// <summary>The warning, for people.</summary>
        public string Message { get; }

        /// <summary>The place concerned, with no origin subtracted.</summary>
        public (double X, double Y, double Z)? At { get; }

        internal static Warning[] ListOf(Handle owner, Source source)
        {
            using var lease = new Lease(owner);
            var (all, raw) = (new List<Warning>(), Native.Sized<RawWarning>());
            while (source((nuint)all.Count, ref raw) == NavError.None)
            {
                all.Add(new Warning(raw));
            }
            return all.ToArray();
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawWarning
    {
        public uint Size, HasPlace;
        public double X, Y, Z;
        public IntPtr Code, Message;
    }
}
#endif
