// Single values in far memory. Include far.h, not this. Each access loads FS.
#ifndef ENGINE_FAR_ACCESS_H
#define ENGINE_FAR_ACCESS_H

#ifdef ENGINE_HOSTED // unit tests on the host, where far memory is an array

#define FAR_ACCESS(bits)                                                                           \
    static inline uint##bits##_t far_read##bits(far_t at) {                                        \
        uint##bits##_t value;                                                                      \
        far_read(&value, at, sizeof value);                                                        \
        return value;                                                                              \
    }                                                                                              \
    static inline void far_write##bits(far_t at, uint##bits##_t value) {                           \
        far_write(at, &value, sizeof value);                                                       \
    }

#else

#define FAR_ACCESS(bits)                                                                           \
    static inline uint##bits##_t far_read##bits(far_t at) {                                        \
        uint##bits##_t value;                                                                      \
        __asm__ volatile("mov %w1, %%fs\n\tmov %%fs:(%2), %0"                                      \
                         : "=q"(value)                                                             \
                         : "r"(at >> 4), "r"(at & 15));                                            \
        return value;                                                                              \
    }                                                                                              \
    static inline void far_write##bits(far_t at, uint##bits##_t value) {                           \
        __asm__ volatile("mov %w1, %%fs\n\tmov %0, %%fs:(%2)"                                      \
                         :                                                                         \
                         : "q"(value), "r"(at >> 4), "r"(at & 15));                                \
    }

#endif

FAR_ACCESS(8)
FAR_ACCESS(16)
FAR_ACCESS(32)
#undef FAR_ACCESS

#endif
