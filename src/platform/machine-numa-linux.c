/* Keeps a thread and its memory near a GPU. */
#include "platform/machine.h"
#include "platform/sysfs-linux.h"

#include <linux/mempolicy.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_NODES 1024
#define NODES_A_WORD (8 * sizeof(unsigned long))

int gcz_platform_numa_node(const GczHost *host, const char *pci_address)
{
    guint64 node = gcz_sysfs_number(
        gcz_sysfs_text(GCZ_PATH(host, GCZ_PCI_DEVICES, pci_address, "numa_node")), MAX_NODES);
    return node < MAX_NODES ? (int)node : -1;
}

/* Empty where they are not known. */
static cpu_set_t cpus_near(const GczHost *host, const char *pci_address)
{
    g_autofree char *list =
        pci_address != NULL
            ? gcz_sysfs_text(GCZ_PATH(host, GCZ_PCI_DEVICES, pci_address, "local_cpulist"))
            : NULL;
    cpu_set_t near;
    CPU_ZERO(&near);
    g_auto(GStrv) ranges = g_strsplit(list != NULL ? list : "", ",", -1);
    for (char **range = ranges; *range != NULL; range++) {
        char *rest = NULL;
        guint64 first = g_ascii_strtoull(*range, &rest, 10);
        guint64 last = *rest == '-' ? g_ascii_strtoull(rest + 1, NULL, 10) : first;
        for (guint64 cpu = first; cpu <= last && cpu < CPU_SETSIZE; cpu++)
            CPU_SET(cpu, &near);
    }
    return near;
}

/* A policy that the user chose, as with numactl, stays. A container may forbid these calls. */
static void prefer_node(int node)
{
    static _Thread_local gboolean is_ours;
    int policy = MPOL_DEFAULT;
    if (!is_ours && (node < 0 || syscall(SYS_get_mempolicy, &policy, NULL, 0UL, NULL, 0UL) != 0 ||
                     policy != MPOL_DEFAULT))
        return;
    unsigned long nodes[MAX_NODES / NODES_A_WORD] = {0};
    if (node >= 0)
        nodes[(gsize)node / NODES_A_WORD] = 1UL << (gsize)node % NODES_A_WORD;
    if (syscall(SYS_set_mempolicy, node >= 0 ? MPOL_PREFERRED : MPOL_DEFAULT, nodes,
                MAX_NODES + 1UL) == 0)
        is_ours = node >= 0;
}

void gcz_platform_run_near(const GczHost *host, const char *pci_address)
{
    prefer_node(pci_address != NULL ? gcz_platform_numa_node(host, pci_address) : -1);
    /* The main thread is never bound, so it keeps the set that the user gave the program. */
    cpu_set_t allowed;
    if (sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t near = cpus_near(host, pci_address);
    CPU_AND(&near, &near, &allowed);
    sched_setaffinity(0, sizeof near, CPU_COUNT(&near) > 0 ? &near : &allowed);
}

/* Where the kernel puts a page that this thread asks for now, or -1. */
static int node_of_new_memory(void)
{
    int node = -1;
    void *page =
        mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (page == MAP_FAILED)
        return node;
    syscall(SYS_get_mempolicy, &node, NULL, 0UL, page, (unsigned long)(MPOL_F_NODE | MPOL_F_ADDR));
    munmap(page, 1);
    return node;
}

gboolean gcz_platform_is_far(const GczHost *host, const char *pci_address)
{
    cpu_set_t near = cpus_near(host, pci_address), own;
    if (CPU_COUNT(&near) > 0 && sched_getaffinity(0, sizeof own, &own) == 0) {
        CPU_AND(&near, &near, &own);
        if (CPU_COUNT(&near) == 0)
            return TRUE;
    }
    int node = gcz_platform_numa_node(host, pci_address), memory = node_of_new_memory();
    return node >= 0 && memory >= 0 && memory != node;
}
