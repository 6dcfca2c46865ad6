// A plug-in for qemu that prints how many instructions a program with one thread has run.
// Distributions do not ship qemu-plugin.h, so the few functions that it needs are declared here.
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

struct qemu_plugin_tb;
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*call)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block,
                                          void (*call)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*call)(uint64_t, void *), void *data);

// qemu 9 and later ask for version 2.
#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1
#endif
const int qemu_plugin_version = PLUGIN_VERSION;

enum { LONGEST_BLOCK = 512 }; // qemu's TCG_MAX_INSNS

static uint64_t runs_by_length[LONGEST_BLOCK + 1];

static void on_run(unsigned cpu, void *runs)
{
    ++*(uint64_t *)runs;
}

static void on_translation(uint64_t id, struct qemu_plugin_tb *block)
{
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0,
                                         &runs_by_length[qemu_plugin_tb_n_insns(block)]);
}

static void on_end(uint64_t id, void *data)
{
    uint64_t total = 0;
    for (uint64_t length = 1; length <= LONGEST_BLOCK; length++)
        total += length * runs_by_length[length];
    fprintf(stderr, "instructions %" PRIu64 "\n", total);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_atexit_cb(id, on_end, NULL);
    return 0;
}
