// Throng's C library: run a scenario step by step, steer its agents, and write and read traces.
// docs/library.md has examples in C and Python.
//
// Units are metres, seconds, and degrees anticlockwise from +x. An `agent` is an index from 0 up to
// the number of agents. Strings are UTF-8, and those returned last until their handle is freed.
//
// No function prints, ends the program or starts a process. Each takes a NULL handle, and answers
// with false, 0, NaN or NULL. Threads may share a scenario; a simulation or a trace may be used by
// one thread at a time.
#ifndef THRONG_H
#define THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ThrongScenario ThrongScenario;
typedef struct ThrongSim ThrongSim;
typedef struct ThrongTrace ThrongTrace;

// Wherever one is asked for, NULL will do.
typedef struct {
    int status; // 0, or the status with which `crowdrun` would exit
    char message[2048];
} ThrongError;

const char *throng_version(void);

// Scenarios

// `settings` is NULL, or a list of "section.key=value" that ends with NULL. Returns NULL on
// failure.
ThrongScenario *throng_scenario_load(const char *path, const char *const *settings,
                                     ThrongError *error);

// What `crowdrun` would note about it, a line each.
const char *throng_scenario_notes(const ThrongScenario *scenario);

// Its simulations may go on, and be freed later.
void throng_scenario_free(ThrongScenario *scenario);

// Running

// Places the crowd at time 0. Returns NULL on failure.
ThrongSim *throng_sim_start(const ThrongScenario *scenario, uint64_t seed, ThrongError *error);

// Records the run in a trace, as `crowdrun run -o` does. Call it before the first step. The file
// appears when the run is over, or else at throng_sim_finish or throng_sim_free.
bool throng_sim_record(ThrongSim *sim, const char *path, ThrongError *error);

// Advances by run.dt. Returns false once the run is over, including from the step that ends it.
bool throng_sim_step(ThrongSim *sim);

// Ends the run where it is, and completes its trace. Returns false if the trace could not be
// written, or if a step failed.
bool throng_sim_finish(ThrongSim *sim, ThrongError *error);

void throng_sim_free(ThrongSim *sim);

double throng_sim_time(const ThrongSim *sim);

// "running", "finished", "timeout" or "stalled"; or "stopped" if a failure or throng_sim_finish
// ended the run early.
const char *throng_sim_status(const ThrongSim *sim);

// What `crowdrun` would note about how the run ended, a line each, such as who is stuck.
const char *throng_sim_notes(const ThrongSim *sim);

// These three describe the run so far, and last until the next step. At the end they are as
// `crowdrun run` prints them. A metric that is unknown or undefined is NaN.
double throng_sim_metric(const ThrongSim *sim, const char *name);
const char *throng_sim_metric_name(const ThrongSim *sim, size_t index); // NULL past the last
const char *throng_sim_state_hash(const ThrongSim *sim);

// A simulation's agents. What describes a moment is false, NaN or NULL for someone who is not on
// the floor, because they have left or have yet to enter.

size_t throng_sim_agents(const ThrongSim *sim);
bool throng_sim_position(const ThrongSim *sim, size_t agent, double xy[2]);
bool throng_sim_velocity(const ThrongSim *sim, size_t agent, double xy[2]);
double throng_sim_heading(const ThrongSim *sim, size_t agent);
const char *throng_sim_action(const ThrongSim *sim, size_t agent);

// Any channel of the trace. One with named values, such as "action", gives their index or name.
double throng_sim_channel(const ThrongSim *sim, size_t agent, const char *channel);
const char *throng_sim_channel_word(const ThrongSim *sim, size_t agent, const char *channel);
const char *throng_sim_channel_name(const ThrongSim *sim, size_t index); // NULL past the last

// "id", or a column of the trace's /agents, such as "speed" or a trait.
double throng_sim_constant(const ThrongSim *sim, size_t agent, const char *name);

// From the next step on the agent prefers this velocity to the model's choice. It still avoids
// walls and others, within motion.max_speed. NULL gives the agent back to the model. Returns false
// for a velocity that is not finite, for a visitor, and for a model in which nobody walks.
bool throng_sim_set_preferred_velocity(ThrongSim *sim, size_t agent, const double xy[2]);

// Reading traces

// Returns NULL on failure.
ThrongTrace *throng_trace_open(const char *path, ThrongError *error);
void throng_trace_close(ThrongTrace *trace);

const char *throng_trace_model(const ThrongTrace *trace);
const char *throng_trace_geometry(const ThrongTrace *trace); // the walkable area, as WKT
double throng_trace_metric(const ThrongTrace *trace, const char *name);
size_t throng_trace_agents(const ThrongTrace *trace);
size_t throng_trace_frames(const ThrongTrace *trace);
double throng_trace_constant(const ThrongTrace *trace, size_t agent, const char *name);
const char *throng_trace_channel_name(const ThrongTrace *trace, size_t index);

// Reads any frame, counted from 0. The functions below describe the frame that was read last.
bool throng_trace_read_frame(ThrongTrace *trace, size_t frame, ThrongError *error);
double throng_trace_time(const ThrongTrace *trace);
bool throng_trace_position(const ThrongTrace *trace, size_t agent, double xy[2]);
double throng_trace_channel(const ThrongTrace *trace, size_t agent, const char *channel);
const char *throng_trace_channel_word(const ThrongTrace *trace, size_t agent, const char *channel);

#ifdef __cplusplus
}
#endif

#endif
