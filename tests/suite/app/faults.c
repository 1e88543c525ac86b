// Preloaded into the real program by crashes.rs, so that the product needs no hooks for testing.
//   KILL_AT=n        kill -9 just before the nth call that changes a file
//   FULL_WHILE=path  writes to files fail for as long as that path exists
//   NO_THREADS=1     no thread can start while the terminal is raw, which makes the program panic
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#define REAL(name, ...) ((int (*)(__VA_ARGS__))dlsym(RTLD_NEXT, name))

static void count(void) {
    static int calls;
    const char *at = getenv("KILL_AT");
    if (at && __atomic_add_fetch(&calls, 1, __ATOMIC_SEQ_CST) == atoi(at)) raise(SIGKILL);
}

ssize_t write(int fd, const void *bytes, size_t length) {
    struct stat file;
    const char *full = getenv("FULL_WHILE");
    if (fstat(fd, &file) == 0 && S_ISREG(file.st_mode)) {
        count();
        if (full && access(full, F_OK) == 0) return errno = ENOSPC, -1;
    }
    return ((ssize_t (*)(int, const void *, size_t))dlsym(RTLD_NEXT, "write"))(fd, bytes, length);
}

int fsync(int fd) { return count(), REAL("fsync", int)(fd); }

int unlink(const char *path) { return count(), REAL("unlink", const char *)(path); }

int rename(const char *from, const char *to) {
    return count(), REAL("rename", const char *, const char *)(from, to);
}

int renameat(int old, const char *from, int new, const char *to) {
    return count(), REAL("renameat", int, const char *, int, const char *)(old, from, new, to);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *with) {
    struct termios modes;
    if (getenv("NO_THREADS") && tcgetattr(0, &modes) == 0 && !(modes.c_lflag & ICANON)) return EAGAIN;
    return REAL("pthread_create", pthread_t *, const pthread_attr_t *, void *(*)(void *), void *)(thread, how, run, with);
}
