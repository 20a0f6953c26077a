/* Each machine here is sound but for one thing, which the diagnosis must name first. */
#include "bench-rig.h"
#include "doctor/diagnosis.h"
#include "platform/libraries.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define CARD "sys/bus/pci/devices/0000:01:00.0/"
#define MODULE "proc/driver/nvidia/version"
#define PROPRIETARY(version) "NVRM version: NVIDIA UNIX x86_64 Kernel Module  " version "  x\n"

typedef struct {
    const char *settings;
    const char *without;  /* files whose paths match this are left out */
    const char *extra[2]; /* a path and its text */
    const char *visible;  /* CUDA_VISIBLE_DEVICES */
    gboolean no_library;
    const char *broken; /* the id of the first broken link, or NULL */
    const char *says;
    const char *card;   /* its PCI device id */
    const char *module; /* the version file, in place of the open 580 */
} Machine;

static const Machine machines[] = {
    {"", .says = "Version 580.178.04 is loaded"},
    {"",
     MODULE,
     {MODULE, "NVRM version: NVIDIA UNIX x86_64 Kernel Module  535.86.05  Fri Jul 14\n"},
     .says = "Version 535.86.05 is loaded"},
    {"fail=cuInit:100", CARD, .broken = "pci", .says = "no NVIDIA GPU on the PCI bus"},
    {"fail=cuInit:100", MODULE, .broken = "module", .says = "modprobe nvidia"},
    {"",
     MODULE,
     {CARD "driver", "->../drivers/nouveau"},
     .no_library = TRUE,
     .broken = "module",
     .says = "“nouveau”"},
    {"fail=cuInit:100",
     MODULE,
     {CARD "driver", "->../drivers/vfio-pci"},
     .broken = "module",
     .says = "virtual machine"},
    {"fail=cuInit:100", .card = "0x2b85", .module = PROPRIETARY("580.178.04"), .broken = "module",
     .says = "only with the open kernel module"},
    {"gpus=rtx5090", .card = "0x2b85", .says = "as the open module"},
    {"fail=cuInit:100", .card = "0x1c82", .broken = "module", .says = "only with the proprietary"},
    {"fail=cuInit:100", .card = "0x1db1", .module = PROPRIETARY("590.48.01"), .broken = "module",
     .says = "580 is the last"},
    {"", MODULE, .card = "0x1340", .no_library = TRUE, .broken = "module",
     .says = "580 is the last"},
    {"fail=cuInit:100", MODULE, .card = "0x1023", .broken = "module",
     .says = "580.178.04 is installed, but its module is not loaded. Cards before Maxwell"},
    {"fail=cuInit:999", .card = "0x1c82", .module = PROPRIETARY("580.178.04"), .broken = "init",
     .says = "nvidia_uvm"},
    {"fail=cuInit:999", .card = "0x1e84", .module = PROPRIETARY("580.178.04"), .broken = "init",
     .says = "nvidia_uvm"},
    {"fail=cuInit:999", "nvidia-uvm", .broken = "nodes", .says = "/dev/nvidia-uvm does not exist"},
    {"", .no_library = TRUE, .broken = "library", .says = "Install the NVIDIA driver"},
    {"fail=cuInit:34", "nvidia-uvm", .broken = "library",
     .says = "libcuda.so.580.178.04 was loaded. That is the CUDA Toolkit's stub"},
    {"fail=cuInit:803",
     MODULE,
     {MODULE, "NVRM version: NVIDIA UNIX x86_64 Kernel Module  570.1.2  x\n"},
     .broken = "library",
     .says = "is 580.178.04, but the kernel module's is 570.1.2"},
    {"", .visible = "", .broken = "visible", .says = "unset CUDA_VISIBLE_DEVICES"},
    {"", .visible = "GPU-0123abcd-00", .says = "“GPU-…”"},
    {"",
     "dev/",
     {".dockerenv", ""},
     .no_library = TRUE,
     .broken = "container",
     .says = "--gpus all"},
    {"",
     ".",
     {"proc/sys/kernel/osrelease", "5.15-microsoft-standard-WSL2"},
     .no_library = TRUE,
     .broken = "container",
     .says = "in Windows"},
    {"fail=nvml:9",
     ".",
     {"proc/sys/kernel/osrelease", "5.15-microsoft-standard-WSL2"},
     .says = "This is WSL2"},
    {"gpus=nano", ".", {"etc/nv_tegra_release", ""}, .says = "Every sum was right"},
    {"fail=cuInit:802", .broken = "init", .says = "fabricmanager"},
    {"fail=cuInit:999", .broken = "init", .says = "nvidia_uvm"},
    {"COMPUTE_MODE=3;programs=1", .broken = "context", .says = "holds it exclusively"},
    {"COMPUTE_MODE=2", .broken = "context", .says = "prohibits"},
    {"fail=cuCtxCreate:2", .broken = "context", .says = "not enough free memory"},
    {"fail=cuModuleLoadData:222", .broken = "kernels", .says = "newer than the driver"},
    {"gpus=k40", .broken = "kernels", .says = "no kernels for this GPU"},
    {"corrupt=vector_add", .broken = "addition", .says = "wrong result"},
    {"cuda_version=12020",
     .extra = {"usr/local/cuda/include/cuda.h", "#define CUDA_VERSION 13000\n"},
     .says = "driver version is insufficient"},
};

static void furnish(Rig *rig, const char *without)
{
    static const char *const files[][2] = {
        {"sys/bus/pci/devices/0000:00:00.0/vendor", "0x8086\n"},
        {CARD "vendor", "0x10de\n"},
        {CARD "class", "0x030000\n"},
        {MODULE, "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.178.04  Release "
                 "Build\nGCC version:  gcc version 12.2.0\n"},
        {"dev/nvidiactl", ""},
        {"dev/nvidia-uvm", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        if (without == NULL || !g_regex_match_simple(without, files[i][0], 0, 0))
            rig_put(rig, files[i][0], files[i][1]);
    }
}

static void assert_diagnosis(Rig *rig, const char *broken, const char *says)
{
    rig_run(rig, (GczJob){gcz_job_diagnose});
    g_autofree char *text = gcz_diagnosis_to_text(rig->lab.diagnosis);
    const GczFinding *fault = gcz_diagnosis_fault(rig->lab.diagnosis);
    g_test_message("%s", text);
    g_assert_cmpstr(fault != NULL ? fault->id : NULL, ==, broken);
    g_assert_nonnull(strstr(fault != NULL ? fault->text : text, says));
}

static void test_first_broken_link(gconstpointer data)
{
    const Machine *machine = data;
    g_unsetenv("CUDA_VISIBLE_DEVICES");
    if (machine->visible != NULL)
        g_setenv("CUDA_VISIBLE_DEVICES", machine->visible, TRUE);
    g_autoptr(Rig) rig = rig_new(machine->settings);
    furnish(rig, machine->without);
    if (machine->extra[0] != NULL)
        rig_put(rig, machine->extra[0], machine->extra[1]);
    if (machine->card != NULL)
        rig_put(rig, CARD "device", machine->card);
    if (machine->module != NULL)
        rig_put(rig, MODULE, machine->module);
    if (machine->no_library) {
        gcz_cuda = (GczCuda){0};
        rig->lab.gpus = NULL;
        rig->lab.gpu = NULL;
    }
    assert_diagnosis(rig, machine->broken, machine->says);
    g_unsetenv("CUDA_VISIBLE_DEVICES");
}

static void test_forbidden_device_file(void)
{
    const uid_t nobody = 65534;
    g_autoptr(Rig) rig = rig_new("fail=cuInit:100");
    furnish(rig, NULL);
    g_autofree char *node = g_build_filename(rig->host.root, "dev/nvidiactl", NULL);
    g_assert_cmpint(g_chmod(node, 0) | g_chmod(rig->host.root, 0755), ==, 0);
    /* Root may open anything; access() goes by the real user. */
    gboolean root = getuid() == 0;
    g_assert_true(!root || setresuid(nobody, 0, 0) == 0);
    assert_diagnosis(rig, "nodes", "may not open /dev/nvidiactl");
    g_assert_true(!root || setresuid(0, 0, 0) == 0);
}

static void test_every_gpu_is_tried(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=h100,h100,h100;1.COMPUTE_MODE=2");
    rig_run(rig, (GczJob){gcz_job_diagnose, GCZ_EVERY_GPU});
    g_autofree char *text = gcz_diagnosis_to_text(rig->lab.diagnosis);
    g_assert_nonnull(strstr(text, "[FAIL] CUDA context, GPU 1: "));
    g_assert_nonnull(strstr(text, "[ ok ] Vector Addition, GPU 2: "));
    rig_run(rig, (GczJob){gcz_job_diagnose, GCZ_GPU(2)});
    g_assert_null(gcz_diagnosis_fault(rig->lab.diagnosis));
}

static void test_card_that_cuda_lacks(void)
{
#define SECOND "sys/bus/pci/devices/0000:41:00.0/"
    static const struct {
        const char *path, *text;
        const char *tag, *says;
    } cases[] = {
        {SECOND "device", "0x2b85", "warn", "Look for “Xid”"},
        {SECOND "device", "0x1c82", "warn", "Maxwell, Pascal and Volta"},
        {SECOND "driver", "->../drivers/nouveau", "warn", "The GPU is held by the “nouveau”"},
        {SECOND "driver", "->../drivers/vfio-pci", " ok ", "It is reserved"},
        {".dockerenv", "", " ok ", "This container"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new("gpus=rtx5090");
        furnish(rig, NULL);
        rig_put(rig, SECOND "vendor", "0x10de\n");
        rig_put(rig, SECOND "class", "0x030200\n");
        rig_put(rig, cases[i].path, cases[i].text);
        g_autofree char *line =
            g_strdup_printf("[%s] A GPU that CUDA lacks: The card at 0000:41:00.0 is on the PCI "
                            "bus, but CUDA does not offer it. %s",
                            cases[i].tag, cases[i].says);
        assert_diagnosis(rig, NULL, line);
        assert_diagnosis(rig, NULL, *cases[i].tag == 'w' ? "not on every GPU" : "works here.\n");
    }
}

static void test_only_system_folders_are_shown(void)
{
    g_autoptr(Rig) rig = rig_new("");
    assert_diagnosis(rig, NULL, "Driver library: …/libcuda.so.580.178.04 was loaded.");
    g_assert_true(
        gcz_platform_is_system_library("/usr/lib/x86_64-linux-gnu/nvidia/current/libcuda.so.1"));
    g_assert_true(gcz_platform_is_system_library(
        "/usr/local/cuda-12.9/targets/x86_64-linux/lib/stubs/libcuda.so"));
    g_assert_false(gcz_platform_is_system_library("/scratch/alice/usr/lib/libcuda.so.1"));
    g_assert_false(gcz_platform_is_system_library("/usr/local/lib/alice/libcuda.so.1"));
}

static void test_each_error_has_its_own_words(void)
{
    static const int codes[] = {2,   3,   34,  35,  36,  46,  100, 102, 200, 209,
                                221, 222, 223, 702, 802, 803, 804, 805, 999, 12345};
    g_autoptr(Rig) rig = rig_new("");
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(codes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(gcz_cuda_check((CUresult)codes[i], "cuInit", &error));
        g_auto(GStrv) lines = g_strsplit(error->message, "\n", -1);
        g_assert_cmpuint(g_strv_length(lines), ==, 3);
        g_assert_true(g_hash_table_add(causes, g_strdup(lines[0])));
    }
    static const int sticky[] = {226, 700, 702, 714, 715, 716, 717, 718, 719, 721, 810, 911};
    for (gsize i = 0; i < G_N_ELEMENTS(sticky); i++)
        g_assert_true(gcz_cuda_error_is_sticky(&(GError){GCZ_CUDA_ERROR, sticky[i]}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autofree char *name = g_strdup_printf(
            "/diagnosis/%s/%zu", machines[i].broken != NULL ? machines[i].broken : "sound", i);
        g_test_add_data_func(name, &machines[i], test_first_broken_link);
    }
    g_test_add_func("/diagnosis/forbidden-file", test_forbidden_device_file);
    g_test_add_func("/diagnosis/every-gpu", test_every_gpu_is_tried);
    g_test_add_func("/diagnosis/missing-card", test_card_that_cuda_lacks);
    g_test_add_func("/diagnosis/private-path", test_only_system_folders_are_shown);
    g_test_add_func("/diagnosis/errors", test_each_error_has_its_own_words);
    return g_test_run();
}
