#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Navbake
{
    /// <summary>What every call into the library needs.</summary>
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#elif NAVQUERY_ONLY
        private const string Library = "navquery_c";
#else
        private const string Library = "navbake_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        internal static void Check(NavError error)
        {
            if (error != NavError.None)
            {
                throw new NavException(error, Marshal.PtrToStringUTF8(nq_last_error()));
            }
        }

        /// <summary>Arguments are evaluated in order, so the call can set the answer.</summary>
        internal static T Check<T>(NavError error, T answer)
        {
            Check(error);
            return answer;
        }

        /// <summary>Like Check, but false if there was no mesh within reach.</summary>
        internal static bool Found(NavError error)
            => error != NavError.OffMesh && Check(error, true);

        /// <summary>Sets the size that a struct starts with.</summary>
        internal static T Sized<T>(T value = default) where T : unmanaged
        {
            *(uint*)&value = (uint)sizeof(T);
            return value;
        }

        internal static ref T First<T>(Span<T> items) => ref MemoryMarshal.GetReference(items);

        internal static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        internal static nuint Count(int count) => checked((nuint)count);

        internal static string Text(byte* bytes, nuint length) => Encoding.UTF8.GetString(bytes, (int)length);

        /// <summary>
        /// Copies the library's array into one that only grows, so that no span can outlive its memory.
        /// </summary>
        internal static ReadOnlySpan<T> Copy<T>(T* items, nuint count, ref T[] room) where T : unmanaged
        {
            var source = new ReadOnlySpan<T>(items, checked((int)count));
            if (room.Length < source.Length)
            {
                room = new T[Math.Max(source.Length, 2 * room.Length)];
            }
            source.CopyTo(room);
            return room.AsSpan(0, source.Length);
        }

        /// <summary>Copies a buffer and frees it.</summary>
        internal static byte[] TakeBytes(IntPtr buffer)
        {
            try
            {
                return new ReadOnlySpan<byte>(nq_buffer_bytes(buffer), checked((int)nq_buffer_length(buffer))).ToArray();
            }
            finally
            {
                nq_buffer_free(buffer);
            }
        }
    }

    /// <summary>Unity's ahead-of-time compiler knows a callback by an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
