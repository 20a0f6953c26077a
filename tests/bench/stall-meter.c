/* Preloaded by window.py: prints every stretch of over 10 ms that the main thread spends outside
 * poll(), which is how long the window could not respond. */
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

int poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    static _Thread_local double returned;
    /* The main loop waits on several descriptors; a wait for the X server on one is a stall too. */
    int is_main_loop = nfds > 1 && gettid() == getpid();
    if (is_main_loop && returned > 0 && milliseconds() - returned > 10)
        (void)fprintf(stderr, "stall: %.1f ms\n", milliseconds() - returned);
    struct timespec limit = {timeout / 1000, timeout % 1000 * 1000000L};
    int result = ppoll(fds, nfds, timeout < 0 ? NULL : &limit, NULL);
    if (is_main_loop)
        returned = milliseconds();
    return result;
}
