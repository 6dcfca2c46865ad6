// A participant's log reaches the disk, and outlasts what goes wrong there.
#include "base/log_file.h"
#include "support/testing.h"

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static Error error;
static atomic_bool is_disk_stuck, was_name_synced;
static atomic_long synced_size; // before the file had its name
static sem_t sync_begun, disk_freed;

// Takes the place of the C library's.
int fsync(int fd)
{
    struct stat status;
    const bool is_named = access("log.csv", F_OK) == 0;
    if (fstat(fd, &status) != 0 || S_ISDIR(status.st_mode)) {
        was_name_synced = is_named;
        return 0;
    }
    if (!is_named)
        synced_size = status.st_size;
    if (atomic_exchange(&is_disk_stuck, false)) {
        sem_post(&sync_begun);
        sem_wait(&disk_freed);
    }
    return 0;
}

static LogFile *open_log(void)
{
    LogFile *log = log_file_open("log.csv", "a,b\n", &error);
    require(log != NULL, "%s", error.message);
    return log;
}

static int clear_folder(void **state)
{
    return shell("rm -rf log.* .log.csv*")->status;
}

static void rows_are_synced_as_they_come_and_never_wait_for_it(void **state)
{
    sem_init(&sync_begun, 0, 0);
    sem_init(&disk_freed, 0, 0);
    is_disk_stuck = true;
    LogFile *log = open_log();
    log_file_add(log, "1,2\n");
    assert_int_equal(sem_timedwait(&sync_begun, &(struct timespec){.tv_sec = time(NULL) + 60}), 0);
    assert_int_equal(synced_size, 8);
    for (int i = 0; i < 100000; i++)
        log_file_add(log, "3,4\n");
    sem_post(&disk_freed);
    assert_true(log_file_finish(log, false, &error));
    assert_int_equal(synced_size, 400008);
    assert_true(was_name_synced);
    assert_true(log_file_finish(log, false, &error));
    log_file_free(log);
    assert_string_equal(shell("uniq -c log.csv | tr -d ' '")->out, "1a,b\n11,2\n1000003,4\n");
}

static void a_log_without_rows_replaces_nothing_unless_asked(void **state)
{
    write_file("log.csv", "old\n");
    for (int kept_empty = 0; kept_empty < 2; kept_empty++) {
        LogFile *log = open_log();
        assert_true(log_file_finish(log, kept_empty, &error));
        log_file_free(log);
        assert_string_equal(shell("cat log.csv; find . -name '*.unfinished'")->out,
                            kept_empty ? "a,b\n" : "old\n");
    }
}

static void an_earlier_log_is_set_aside_and_never_overwritten(void **state)
{
    static const char *const ROWS[] = {"1,2\n", "3,4\n", "5,6\n"};
    static const char *const NOTES[] = {NULL, "log.earlier-1.csv", "log.earlier-2.csv"};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        LogFile *log = open_log();
        log_file_add(log, ROWS[i]);
        assert_true(log_file_finish(log, false, &error));
        if (NOTES[i] == NULL)
            assert_string_equal(log_file_notes(log), "");
        else
            assert_mentions(log_file_notes(log), NOTES[i]);
        log_file_free(log);
    }
    assert_file("log.earlier-1.csv", "a,b\n1,2\n");
    assert_file("log.earlier-2.csv", "a,b\n3,4\n");
    assert_file("log.csv", "a,b\n5,6\n");
}

static void fill_the_disk_with(const char *rows)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){14, limit.rlim_max});
    LogFile *log = open_log();
    log_file_add(log, rows);
    const bool ok = log_file_finish(log, true, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(ok);
    assert_true(log_file_has_failed(log));
    assert_int_equal(error.fault, FAULT_WRITE);
    log_file_free(log);
}

static void a_full_disk_keeps_the_whole_rows_and_every_earlier_log(void **state)
{
    write_file("log.csv", "old\n");
    fill_the_disk_with("1,2\n3,4\n5,6\n");
    assert_mentions(error.message, "log.csv.incomplete holds");
    fill_the_disk_with("7,8\n9,10,11\n");
    assert_mentions(error.message, ".unfinished holds");
    assert_string_equal(shell("cat log.csv log.csv.incomplete .log.csv*.unfinished")->out,
                        "old\na,b\n1,2\n3,4\na,b\n7,8\n");
}

static void a_name_that_is_taken_meanwhile_loses_no_rows(void **state)
{
    LogFile *log = open_log();
    log_file_add(log, "1,2\n");
    assert_int_equal(mkdir("log.csv", 0777), 0);
    assert_false(log_file_finish(log, true, &error));
    log_file_free(log);
    assert_string_equal(shell("cat log.csv.incomplete")->out, "a,b\n1,2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(rows_are_synced_as_they_come_and_never_wait_for_it, clear_folder),
        cmocka_unit_test_teardown(a_log_without_rows_replaces_nothing_unless_asked, clear_folder),
        cmocka_unit_test_teardown(an_earlier_log_is_set_aside_and_never_overwritten, clear_folder),
        cmocka_unit_test_teardown(a_full_disk_keeps_the_whole_rows_and_every_earlier_log,
                                  clear_folder),
        cmocka_unit_test_teardown(a_name_that_is_taken_meanwhile_loses_no_rows, clear_folder),
    };
    return RUN_TESTS(tests);
}
