// Single values in far memory. Include far.h, not this. Each access loads FS; the window is GS.
#ifndef ENGINE_FAR_ACCESS_H
#define ENGINE_FAR_ACCESS_H

#ifdef ENGINE_HOSTED // unit tests on the host, where far memory is an array

#define FAR
void *far_window(far_t block);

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

#define FAR __seg_gs

static inline void FAR *far_window(far_t block) {
    uintptr_t offset = 0; // hidden from the compiler, which would take it for NULL
    __asm__ volatile("mov %w1, %%gs" : "+r"(offset) : "r"(block >> 4) : "memory");
    return (void FAR *)offset;
}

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
