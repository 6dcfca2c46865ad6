// Behaviours as a table, in every model, through the real binaries.
#include "support/loaded_trace.h"
#include "view/animation/trace_poses.h"

#define CONFIGS "\"$ROOT\"/configs/"
#define HEADER "name,when,movement,pose,seconds,chance,again_after,who\n"
#define CITY CONFIGS "personality/city.ini --set crowd.agents=40 --set run.duration=120"
#define MINE " --set crowd.behaviours=mine.csv"

static int action_named(const LoadedTrace *recording, const char *name)
{
    const char *const *names = trace_channel(&recording->trace.header, "action")->names;
    int index = 0;
    for (; names[index] == NULL || strcmp(names[index], name) != 0; index++)
        require(names[index] != NULL, "the trace has no action %s", name);
    return index;
}

static size_t frames_playing(const LoadedTrace *recording, uint32_t agent, const char *name,
                             size_t *first)
{
    const int action = action_named(recording, name);
    size_t count = 0;
    for (size_t frame = recording->frames; frame-- > 0;) {
        const AgentPose *pose = pose_at(recording, frame, agent);
        if (!isnan(pose->at.x) && pose->action == action) {
            count++;
            *first = frame;
        }
    }
    return count;
}

// Fills each row up with blank cells.
static void write_rules(const char *rows)
{
    Text text = {0};
    for (int commas = 0; *rows != '\0'; rows++) {
        commas += *rows == ',';
        if (*rows == '\n') {
            text_print(&text, "%.*s", 7 - commas, ",,,,,,,");
            commas = 0;
        }
        text_add(&text, rows, 1);
    }
    write_file("mine.csv", HEADER "%s", text_string(&text));
    text_free(&text);
}

// Four people who cross a hall to its east door, at 1 m/s.
static void write_hall(const char *rules)
{
    write_file("hall.wkt",
               "POLYGON ((0 0, 30 0, 30 12, 0 12, 0 0), (12 8, 13 8, 13 11, 12 11, 12 8))");
    write_file("doors.csv", "name,wkt,opens\neast,\"POLYGON ((29 0, 30 0, 30 12, 29 12, 29 0))\",\n"
                            "side,\"POLYGON ((14 11.2, 16 11.2, 16 12, 14 12, 14 11.2))\",20\n");
    write_file("places.csv", "name,wkt\nmat,\"POLYGON ((8 0, 10 0, 10 3, 8 3, 8 0))\"\n"
                             "kiosk,\"POLYGON ((17 8, 20 8, 20 11, 17 11, 17 8))\"\n");
    write_file(
        "people.csv",
        "x,y,speed,N,route\n1,1,1,0.1,east\n1,3.5,1,0.4,east\n1,5,1,0.7,east\n1,7,1,0.9,east\n");
    write_file("cues.csv", "time,who,what,value,seconds\n3,everyone,cue,alarm,\n");
    write_rules(rules);
    write_file("hall.ini",
               "[run]\nmodel = walk\nduration = 200\n[world]\ngeometry = hall.wkt\n"
               "places = places.csv\n[walk]\nexit = doors.csv\nstall_time = 10\n[crowd]\n"
               "people = people.csv\nbehaviours = mine.csv\ntimeline = cues.csv\n");
}

static void each_condition_picks_its_people_and_its_moment(void **state)
{
    write_hall("fret,N>=0.7 and after 2,stay,sad,15,,\nwipe,in mat,stay,,1,,\n"
               "wave,cue alarm,,waving,2,,,1\nnever,,stay,,1,0,\n");
    const Printed *output = run_ok("hall.ini -o t.h5");
    assert_string_equal(words_of(output, "status"), "finished");
    assert_near(number_of(output, "played_fret"), 2, 0);
    assert_near(number_of(output, "played_time_fret"), 30, 1e-9);
    assert_near(number_of(output, "played_never"), 0, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    for (uint32_t agent = 0; agent < 4; agent++) {
        size_t first = 0;
        assert_int_equal(frames_playing(&recording, agent, "fret", &first), agent >= 2 ? 150 : 0);
        assert_int_equal(first, agent >= 2 ? 20 : 0);
        if (agent >= 2)
            assert_between(distance_between(pose_at(&recording, 35, agent)->at,
                                            pose_at(&recording, 169, agent)->at),
                           0, 0.15);
        assert_int_equal(frames_playing(&recording, agent, "wave", &first), agent == 1 ? 20 : 0);
        if (agent == 1) {
            assert_int_equal(first, 30);
            assert_near(pose_at(&recording, 50, 1)->at.x - pose_at(&recording, 30, 1)->at.x, 2,
                        0.2);
        }
        assert_int_equal(frames_playing(&recording, agent, "wipe", &first), agent == 0 ? 10 : 0);
        if (agent == 0)
            assert_between(pose_at(&recording, first, 0)->at.x, 8, 8.35);
    }
    loaded_trace_free(&recording);
    assert_mentions(shell("rm mine.csv cues.csv; crowdrun verify t.h5")->out, "identical");
}

static void a_cue_breaks_off_a_rule_and_leads_out_by_an_exit_once_it_opens(void **state)
{
    write_hall("rest,,stay,,100,,\nflee,cue alarm,go to side,,,,\n");
    const Printed *output = run_ok("hall.ini -o t.h5");
    assert_string_equal(words_of(output, "status"), "finished");
    assert_near(number_of(output, "played_time_rest"), 4 * 3, 1e-9);
    assert_near(number_of(output, "exit_side"), 4, 0);
    assert_near(number_of(output, "exit_east"), 0, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    for (uint32_t agent = 0; agent < 4; agent++)
        assert_false(isnan(pose_at(&recording, 199, agent)->at.x));
    assert_between(least_wall_distance(&recording), 0.19, INFINITY);
    loaded_trace_free(&recording);
}

static void someone_sent_to_a_place_stays_for_the_seconds_and_then_goes_on(void **state)
{
    write_hall("shop,after 1,go to kiosk,,12,,,3\n");
    const Printed *output = run_ok("hall.ini -o t.h5");
    assert_near(number_of(output, "exit_east"), 4, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    size_t inside = 0;
    for (size_t frame = 0; frame < recording.frames; frame++) {
        const AgentPose *pose = pose_at(&recording, frame, 3);
        inside += pose->action == action_named(&recording, "shop") &&
                  fabs(pose->at.x - 18.5) < 1.6 && fabs(pose->at.y - 9.5) < 1.6;
    }
    assert_between(inside, 119, 123);
    loaded_trace_free(&recording);
}

static void chance_and_again_after_give_the_counts_of_a_binomial(void **state)
{
    write_rules("once,,stay,yawn,1,0.3,\n");
    write_file("class.ini", "[run]\nmodel = audience\nduration = 29.9\n[crowd]\nagents = "
                            "1000\nbehaviours = mine.csv\n");
    assert_near(number_of(run_ok("class.ini"), "played_once"), 300, 4 * sqrt(1000 * 0.3 * 0.7));
    write_rules("often,,stay,yawn,2,,8,rows 1-2\n");
    const Printed *output = run_ok("class.ini --set audience.columns=50");
    assert_near(number_of(output, "played_by_often"), 100, 0);
    assert_near(number_of(output, "played_often"), 300, 0);
}

static void a_rule_changes_nothing_until_it_plays(void **state)
{
    const char *const scenarios[] = {
        CITY, CONFIGS "village/mertola.ini --set run.duration=30 --set world.terrain=",
        CONFIGS "street/high.ini", CONFIGS "audience/classroom.ini",
        CONFIGS "walk/evacuation.ini --set run.duration=10"};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        char hash[32];
        snprintf(hash, sizeof hash, "%s", words_of(run_ok("%s", scenarios[i]), "state_hash"));
        write_rules("late,after 9999,stay,,5,,\nunlucky,,stay,,5,0,1\n");
        assert_string_equal(words_of(run_ok("%s" MINE, scenarios[i]), "state_hash"), hash);
    }
    // The hash would differ by the number of the action, so the distance stands for the run.
    write_rules("smoke,at stop,stay,smoking,5,0.5,9\n");
    const double distance = number_of(run_ok(CITY MINE), "distance");
    write_rules("unlucky,after 7,stay,,5,0,1\nsmoke,at stop,stay,smoking,5,0.5,9\n");
    assert_near(number_of(run_ok(CITY MINE " -j 2"), "distance"), distance, 0);
}

static void an_alarm_empties_the_city_through_its_gates(void **state)
{
    write_file("cues.csv", "time,who,what,value\n100,everyone,cue,alarm\n");
    const Printed *output = run_ok(
        CONFIGS
        "personality/alarm.ini --set crowd.timeline=cues.csv --set run.duration=280 -o t.h5");
    assert_between(number_of(output, "groups_formed"), 2, INFINITY);
    assert_near(number_of(output, "played_by_flee"), 100, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    size_t smokers = 0;
    for (uint32_t agent = 0; agent < recording.agents; agent++) {
        size_t frame = 0;
        if (frames_playing(&recording, agent, "smoke", &frame) > 0) {
            assert_between(constant_of(&recording, "N", agent), 0.7, 1);
            smokers++;
        }
        frame = recording.frames - 1;
        assert_true(isnan(pose_at(&recording, frame, agent)->at.x));
        while (isnan(pose_at(&recording, frame, agent)->at.x))
            frame--;
        assert_between(frame, 1000, INFINITY);
        assert_near(pose_at(&recording, frame, agent)->at.x, 60, 4.3);
        assert_between(fabs(pose_at(&recording, frame, agent)->at.y - 45), 42.7, 45);
    }
    assert_between(smokers, 1, 100);
    loaded_trace_free(&recording);
}

// Random tables must leave every model sound: it runs, repeats, and keeps people off the walls.
static void random_rules_keep_a_crowd_sound(void **state)
{
    const char *const whens[] = {"",         "at stop", "not at stop", "in group",
                                 "after 30", "cue go",  "in north"};
    const char *const moves[] = {"", "stay", "go to north", "go to exit", "go to gate"};
    const char *const times[] = {"", "0.1", "7"};
    write_file("yard.wkt",
               "POLYGON ((0 0, 30 0, 30 30, 0 30, 0 0), (10 10, 20 10, 20 20, 10 20, 10 10))");
    write_file("places.csv", "name,wkt\nnorth,\"POLYGON ((12 23, 18 23, 18 28, 12 28, 12 23))\"\n");
    write_file("gates.csv", "name,wkt\ngate,\"POLYGON ((0 13, 1 13, 1 17, 0 17, 0 13))\"\n");
    write_file("cues.csv", "time,who,what,value,seconds\n40,0-9,cue,go,10\n90,everyone,cue,go,\n");
    for (uint32_t seed = 0; seed < 12; seed++) {
        Random random = random_stream(seed, 0, 0);
        Text rules = {0};
        for (int i = 0; i < 4; i++) {
            text_print(&rules, "r%d,%s,", i, whens[random_below(&random, COUNT_OF(whens))]);
            text_print(&rules, "%s,,", moves[random_below(&random, COUNT_OF(moves))]);
            text_print(&rules, "%s,0.2,20\n", times[random_below(&random, COUNT_OF(times))]);
        }
        write_rules(rules.bytes);
        text_free(&rules);
        write_file(
            "yard.ini",
            "[run]\nmodel = %s\nduration = 120\n[world]\ngeometry = yard.wkt\nplaces = places.csv\n"
            "exits = gates.csv\nwaypoint_count = 6\n[crowd]\nagents = 25\nbehaviours = "
            "mine.csv\ntimeline = cues.csv\n",
            seed % 2 ? "village" : "personality");
        const double played = number_of(run_ok("yard.ini --seed %u -o t.h5", seed), "played_r0");
        LoadedTrace recording = loaded_trace_read("t.h5");
        assert_between(least_wall_distance(&recording), 0.19, INFINITY);
        int open[64] = {0};
        double starts = 0;
        for (size_t i = 0; i < recording.trace.event_count; i++) {
            const Event *event = &recording.events[i];
            const int change = event_is(&recording, event, "behaviour_start") -
                               event_is(&recording, event, "behaviour_end");
            if (change != 0)
                assert_in_range(open[event->agents[0]] += change, 0, 1);
            starts += change == 1 &&
                      strcmp(recording.trace.header.event_details[event->detail], "r0") == 0;
        }
        assert_near(starts, played, 0);
        loaded_trace_free(&recording);
        assert_mentions(shell("crowdrun verify t.h5")->out, "identical");
    }
}

static void people_are_led_down_the_stairs_to_an_exit(void **state)
{
    write_file("floor.wkt", ROOM);
    write_file("levels.csv", "level,elevation,geometry\nground,0,floor.wkt\nroof,3,roof.wkt\n");
    write_file("roof.wkt", "POLYGON ((16 0, 26 0, 26 10, 16 10, 16 0))");
    write_file("stairs.csv", "name,from,to,bottom,top,kind\ns,ground,roof,\"LINESTRING (10 4, 10 "
                             "6)\",\"LINESTRING (16 4, 16 6)\",stairs\n");
    write_file("gates.csv",
               "name,wkt,level\ngate,\"POLYGON ((0 0, 1 0, 1 3, 0 3, 0 0))\",ground\n");
    write_rules("flee,after 5,go to exit,,,,\n");
    write_file(
        "b.ini",
        "[run]\nmodel = personality\nduration = 90\n[world]\nlevels = levels.csv\nstairs = "
        "stairs.csv\n"
        "exits = gates.csv\nwaypoint_count = 6\n[crowd]\nagents = 20\nbehaviours = mine.csv\n");
    run_ok("b.ini -o t.h5");
    LoadedTrace recording = loaded_trace_read("t.h5");
    uint32_t upstairs = 0;
    for (uint32_t agent = 0; agent < recording.agents; agent++) {
        upstairs += pose_at(&recording, 50, agent)->at.x > 16;
        assert_true(isnan(pose_at(&recording, recording.frames - 1, agent)->at.x));
    }
    assert_between(upstairs, 3, 20);
    loaded_trace_free(&recording);

    const char *const upstairs_only[] = {"level = roof", "z > 2.9", "not level = ground"};
    for (size_t i = 0; i < COUNT_OF(upstairs_only); i++) {
        write_file("mine.csv", "name,when,movement\nup,%s,stay\ndown,,stay\n", upstairs_only[i]);
        run_ok("b.ini --set run.duration=1 -o t.h5");
        recording = loaded_trace_read("t.h5");
        for (uint32_t agent = 0; agent < recording.agents; agent++) {
            const AgentPose *pose = pose_at(&recording, 9, agent);
            assert_int_equal(pose->action,
                             action_named(&recording, pose->at.x > 16 ? "up" : "down"));
        }
        loaded_trace_free(&recording);
    }
    write_rules("up,level > ground,stay\n");
    assert_refused(65, "crowdrun run b.ini", "mine.csv:2", "compare the height z");
}

static void a_rule_can_ask_for_the_heading(void **state)
{
    write_hall("east,after 2 and heading > -20 and heading < 20,,,1\nwest,after 2 and heading > "
               "160,,,1\n");
    const Printed *output = run_ok("hall.ini");
    assert_near(number_of(output, "played_east"), 4, 0);
    assert_near(number_of(output, "played_west"), 0, 0);
}

static void a_trait_that_is_missing_or_on_another_scale_gets_a_note(void **state)
{
    write_hall("chat,E < 0.9,stay,,1\nfret,N > 3.5,stay,,1\n");
    const Printed *output = run_ok("hall.ini");
    assert_mentions(output->err, "mine.csv:2: nobody has the trait E");
    assert_mentions(output->err, "mine.csv:3: 'fret' compares N with 3.5");
    assert_near(number_of(output, "played_chat"), 0, 0);
}

static void a_rule_reads_a_trait_that_a_population_gives(void **state)
{
    write_file("room.wkt", "POLYGON ((0 0, 30 0, 30 10, 0 10, 0 0))");
    write_file("door.wkt", "POLYGON ((29.5 0, 30 0, 30 10, 29.5 10, 29.5 0))");
    write_file("west.wkt", "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))");
    write_file("kinds.csv", "name,count,N\nanxious,7,0.9\ncalm,5,0.1\nunknown,20,\n");
    write_file("freeze.csv", "name,when,movement,seconds\nfreeze,N > 0.7,stay,30\n");
    write_file("kinds.ini", "[run]\nmodel = walk\nduration = 5\n[world]\ngeometry = room.wkt\n"
                            "[crowd]\npopulations = kinds.csv\nbehaviours = freeze.csv\n"
                            "[walk]\nexit = door.wkt\nspawn = west.wkt\n");
    assert_near(number_of(run_ok("kinds.ini"), "played_freeze"), 7, 0);
}

static void a_cast_behaviour_does_not_stop_someone_on_the_way_out(void **state)
{
    write_file("gates.csv", "name,wkt\nwest,\"POLYGON ((0 0, 1 0, 1 10, 0 10, 0 0))\"\n");
    write_rules("flee,,go to west\n");
    const Printed *output = run_ok(CONFIGS "street/high.ini --set world.exits=gates.csv" MINE);
    assert_near(number_of(output, "played_flee"), 10, 0);
    assert_near(number_of(output, "affect_exposure"), 0, 0);
}

static uint32_t count_reunions(const char *memory)
{
    enum { AGENTS = 30 };
    write_file("room.wkt", "POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0))");
    write_file("stops.csv", "x,y,radius,kind\n5,10,4,stop\n15,10,4,stop\n");
    write_file("m.ini",
               "[run]\nmodel = personality\nduration = 400\n[world]\ngeometry = "
               "room.wkt\nwaypoints = stops.csv\n"
               "[crowd]\nagents = %d\n[trace]\nfps = 0.1\n[personality]\ncohesion_min = "
               "10\ncohesion_max = 10\nmemory = %s\n",
               AGENTS, memory);
    run_ok("m.ini -o t.h5");
    LoadedTrace recording = loaded_trace_read("t.h5");
    bool have_met[AGENTS][AGENTS] = {0};
    uint32_t reunions = 0;
    for (size_t i = 0; i < recording.trace.event_count; i++) {
        const int32_t *members = recording.events[i].agents;
        for (int a = 0; event_is(&recording, &recording.events[i], "form") && a < EVENT_AGENTS;
             a++) {
            for (int b = 0; b < EVENT_AGENTS && members[a] != NOBODY && members[b] != NOBODY; b++) {
                reunions += a < b && have_met[members[a]][members[b]];
                have_met[members[a]][members[b]] = true;
            }
        }
    }
    loaded_trace_free(&recording);
    return reunions;
}

static void people_who_remember_group_with_the_same_companions_more_often(void **state)
{
    assert_between(count_reunions("true"), count_reunions("false") + 1, INFINITY);
}

static void an_audience_raises_hands_when_its_own_timeline_asks(void **state)
{
    assert_between(number_of(run_ok(CONFIGS "audience/questions.ini -o t.h5"), "played_yawn"), 1,
                   60);
    LoadedTrace recording = loaded_trace_read("t.h5");
    uint32_t hands[2] = {0};
    for (uint32_t agent = 0; agent < recording.agents; agent++) {
        const int raised = action_named(&recording, "raise_hand");
        assert_int_not_equal(pose_at(&recording, 99, agent)->action, raised);
        assert_int_not_equal(pose_at(&recording, 180, agent)->action, raised);
        hands[0] += pose_at(&recording, 100, agent)->action == raised;
        hands[1] += pose_at(&recording, 900, agent)->action == raised;
        if (pose_at(&recording, 900, agent)->action == raised)
            assert_between(constant_of(&recording, "row", agent), 1, 2);
    }
    assert_between(hands[0], 4, 21);
    assert_between(hands[1], 1, 12);
    assert_mentions(trace_input(&recording.trace.header, "behaviour_poses"),
                    "raise_hand,raise_hand,sit");
    loaded_trace_free(&recording);
}

static void the_viewer_gets_each_rules_pose_from_the_trace(void **state)
{
    write_file("poses.csv", "pose,joints\nsalute,right_hand_up 77\n");
    write_rules("greet,,stay,salute,1\ndoze,,stay,nap,1\n");
    run_ok(CONFIGS
           "audience/classroom.ini --set run.duration=1 --set crowd.poses=poses.csv -o t.h5" MINE);
    assert_int_equal(remove("poses.csv"), 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    PoseLibrary library;
    Text notes = {0};
    Error error;
    require(trace_poses_load(&library, &recording.trace.header, NULL, &notes, &error), "%s",
            error.message);
    Joints joints = {0};
    pose_add(poses_find(&library, "action", "greet"), 0, 1, 1, &joints);
    assert_near(joints.of[limb_joint(SIDE_RIGHT, LIMB_HAND_UP)], 77, 0);
    assert_near(joints.of[JOINT_SEATED], 1, 0);
    assert_mentions(text_string(&notes), "'doze' has the pose 'nap', which is unknown");
    text_free(&notes);
    poses_free(&library);
    loaded_trace_free(&recording);
}

static void a_faulty_pose_is_refused_before_the_run(void **state)
{
    const char *const cases[][3] = {{"salute,,right_hand_upp 77", "joints", "did you mean"},
                                    {"salute,,bend", "joints", "no value"},
                                    {"salute,sword,bend 5", "holds", "sword"}};
    write_hall("greet,,,salute,1\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("poses.csv", "pose,holds,joints\n%s\n", cases[i][0]);
        assert_refused(65, "crowdrun run hall.ini --set crowd.poses=poses.csv", "poses.csv:2",
                       cases[i][1], cases[i][2]);
    }
}

static void a_village_has_trades_of_ones_own(void **state)
{
    write_file("room.wkt", "POLYGON ((0 0, 30 0, 30 30, 0 30, 0 0))");
    write_file("sites.csv", "kind,x,y,resource,pose\npotter,5,5,b,\nbard,20,20,c,talk\n");
    write_file("v.ini", "[run]\nmodel = village\nduration = 40\n[world]\ngeometry = "
                        "room.wkt\n[crowd]\nagents = 2\n[village]\nsites = sites.csv\n");
    run_ok("v.ini -o t.h5");
    LoadedTrace recording = loaded_trace_read("t.h5");
    size_t first = 0;
    assert_between(frames_playing(&recording, 2, "potter", &first), 100, 250);
    assert_between(frames_playing(&recording, 3, "bard", &first), 100, 250);
    assert_mentions(trace_input(&recording.trace.header, "behaviour_poses"),
                    "potter,work,\nbard,talk,");
    assert_mentions(trace_input(&recording.trace.header, "sites"), "\npotter,5,5,");
    loaded_trace_free(&recording);
    assert_int_equal(
        shell("crowdrun info t.h5 --input sites > sites.csv && crowdrun run v.ini")->status, 0);
    write_file("sites.csv", "kind,x,y,resource\nfarmr,5,5,b\n");
    assert_mentions(run_ok("v.ini")->err, "did you mean 'farmer'?");
}

static void a_rated_behaviour_of_ones_own_is_staged_in_the_street(void **state)
{
    write_rules("film_with_phone,observer within 2,face observer,filming,4,,\n");
    write_file("rated.csv", "behaviour,affect\nNLA_IDLE,0.1\nfilm_with_phone,0.9\n");
    const char *street =
        CONFIGS "street/medium.ini --set street.table=rated.csv --set street.characters=2";
    assert_mentions(shell("crowdrun run %s", street)->err,
                    "add a row of that name to crowd.behaviours");
    const Printed *output = run_ok("%s" MINE " -o t.h5", street);
    assert_near(number_of(output, "played_film_with_phone"), 1, 0);
    assert_near(number_of(output, "affect_peak"), 0.9, 0);
    LoadedTrace recording = loaded_trace_read("t.h5");
    const uint32_t filmer = constant_of(&recording, "affect", 1) == 0.9 ? 1 : 2;
    size_t first = 0;
    assert_int_equal(frames_playing(&recording, 3 - filmer, "film_with_phone", &first), 0);
    assert_int_equal(frames_playing(&recording, filmer, "film_with_phone", &first), 40);
    assert_between(
        distance_between(pose_at(&recording, first, 0)->at, pose_at(&recording, first, filmer)->at),
        2.25, 2.4);
    const AgentPose *pose = pose_at(&recording, first + 20, filmer);
    const Point observer = pose_at(&recording, first + 20, 0)->at;
    assert_near(remainder(pose->heading -
                              atan2(observer.y - pose->at.y, observer.x - pose->at.x) * 180 / M_PI,
                          360),
                0, 1);
    loaded_trace_free(&recording);
}

// The shipped street has no walls inside it, so only the angle counts.
static double affect_in_view_of_trace(const char *path)
{
    LoadedTrace recording = loaded_trace_read(path);
    double sum = 0;
    for (size_t index = 0; index + 1 < recording.frames; index++) {
        Frame frame;
        Error error;
        require(trace_read_frame(&recording.trace, index, &frame, &error), "%s", error.message);
        const AgentPose *eye = pose_at(&recording, index, 0);
        for (uint32_t row = 1; row < frame.count; row++) {
            const double bearing =
                atan2(frame.y[row] - eye->at.y, frame.x[row] - eye->at.x) * 180 / M_PI;
            if (fabs(remainder(bearing - eye->heading, 360)) <= 55)
                sum += channel_at(&recording.trace.header, &frame, "affect", row) /
                       recording.trace.header.fps;
        }
    }
    loaded_trace_free(&recording);
    return sum;
}

static void affect_in_view_rises_from_low_to_high_in_nine_of_ten_seeds(void **state)
{
    const char *const conditions[] = {"low", "medium", "high"};
    int rising = 0;
    for (int seed = 1; seed <= 10; seed++) {
        double seen[3];
        for (size_t i = 0; i < 3; i++) {
            const double reported =
                number_of(run_ok(CONFIGS "street/%s.ini --seed %d -o t.h5", conditions[i], seed),
                          "affect_in_view");
            seen[i] = affect_in_view_of_trace("t.h5");
            assert_near(reported, seen[i], 0.1);
        }
        rising += seen[0] < seen[1] && seen[1] < seen[2];
    }
    assert_between(rising, 9, 10);
}

static void tables_of_rules_can_be_swept(void **state)
{
    write_hall("fret,N > 0.5,stay,sad,2,,\n");
    write_file("other.csv", HEADER "wave,,,waving,2,,,\n");
    const Printed *output = shell(
        "printf '[sweep]\\ncrowd.behaviours = mine.csv, other.csv\\nseeds = 1\\n' >> hall.ini; "
        "crowdrun sweep hall.ini -o study >/dev/null && cat study/runs.csv");
    assert_mentions(output->out, "played_time_fret,played_wave");
    assert_mentions(output->out, "2,2,4,undefined,undefined,undefined");
    assert_mentions(output->out, "undefined,undefined,undefined,4,4,8");
}

static void a_table_as_people_type_it_gives_the_same_run(void **state)
{
    char hash[32];
    write_hall("fret,N > 0.5 and after 2.5,go to kiosk,sad,1.5,,\n");
    snprintf(hash, sizeof hash, "%s", words_of(run_ok("hall.ini"), "state_hash"));
    write_file("mine.csv", "\xef\xbb\xbfName;When;Movement;Pose;Seconds\r\nfret ; After 2,5 s AND "
                           "n>0,5;Go to the Kiosk;Sad;1,5\r\n\r\n");
    assert_string_equal(words_of(run_ok("hall.ini"), "state_hash"), hash);
}

static void faults_are_named_by_line_and_column(void **state)
{
    const char *const cases[][3] = {{"a,at stopp,stay", "when", "did you mean 'at stop'?"},
                                    {"a,Q > 1,stay", "when", "no such trait or channel"},
                                    {"a,N > high,stay", "when", "write a number"},
                                    {"a,action = runing,stay", "when", "runing"},
                                    {"a,after soon,stay", "when", "seconds"},
                                    {"a,at stop or after 3,stay", "when", "a row of its own"},
                                    {"a,at stop and,stay", "when", "missing"},
                                    {"a,in kiosc,stay", "when", "did you mean 'kiosk'?"},
                                    {"a,in group,stay", "when", "no groups"},
                                    {"a,,stey", "movement", "did you mean 'stay'?"},
                                    {"a,,go to moon", "movement", "no place or exit 'moon'"},
                                    {"a,,stay,,-1", "seconds", "range"},
                                    {"a,,stay,,,50", "chance", "range"},
                                    {"a,,stay,,,,,children", "who", "names nobody"},
                                    {"a,,stay,,,,,77", "who", "nobody"},
                                    {"=a(),,stay", "name", "letters"},
                                    {"fine,,stay", "name", "also at mine.csv:2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_hall("");
        char rules[100];
        snprintf(rules, sizeof rules, "fine,,stay\n%s\n", cases[i][0]);
        write_rules(rules);
        assert_refused(65, "crowdrun run hall.ini", "mine.csv:3", cases[i][1], cases[i][2]);
    }
    write_hall("a,cue alarn,stay,smokng,1\nb,observer within 2,stay,,1\n");
    const Printed *output = run_ok("hall.ini");
    assert_mentions(output->err, "did you mean 'alarm'?");
    assert_mentions(output->err, "did you mean 'smoking'?");
    assert_mentions(output->err, "needs an observer");
    write_file("cues.csv", "time,who,what,value\n1,everyone,alarm,1\n");
    assert_refused(65, "crowdrun run hall.ini", "cues.csv:2", "write cue here");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_condition_picks_its_people_and_its_moment),
        cmocka_unit_test(a_cue_breaks_off_a_rule_and_leads_out_by_an_exit_once_it_opens),
        cmocka_unit_test(someone_sent_to_a_place_stays_for_the_seconds_and_then_goes_on),
        cmocka_unit_test(chance_and_again_after_give_the_counts_of_a_binomial),
        cmocka_unit_test(a_rule_changes_nothing_until_it_plays),
        cmocka_unit_test(a_faulty_pose_is_refused_before_the_run),
        cmocka_unit_test(a_rule_can_ask_for_the_heading),
        cmocka_unit_test(a_rule_reads_a_trait_that_a_population_gives),
        cmocka_unit_test(a_trait_that_is_missing_or_on_another_scale_gets_a_note),
        cmocka_unit_test(a_cast_behaviour_does_not_stop_someone_on_the_way_out),
        cmocka_unit_test(an_alarm_empties_the_city_through_its_gates),
        cmocka_unit_test(random_rules_keep_a_crowd_sound),
        cmocka_unit_test(people_are_led_down_the_stairs_to_an_exit),
        cmocka_unit_test(people_who_remember_group_with_the_same_companions_more_often),
        cmocka_unit_test(an_audience_raises_hands_when_its_own_timeline_asks),
        cmocka_unit_test(the_viewer_gets_each_rules_pose_from_the_trace),
        cmocka_unit_test(a_village_has_trades_of_ones_own),
        cmocka_unit_test(a_rated_behaviour_of_ones_own_is_staged_in_the_street),
        cmocka_unit_test(affect_in_view_rises_from_low_to_high_in_nine_of_ten_seeds),
        cmocka_unit_test(tables_of_rules_can_be_swept),
        cmocka_unit_test(a_table_as_people_type_it_gives_the_same_run),
        cmocka_unit_test(faults_are_named_by_line_and_column),
    };
    return RUN_TESTS(tests);
}
