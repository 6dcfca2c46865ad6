#include "common/report.h"

#include "common/tool.h"

#include <stdio.h>

void print_report(Report *report)
{
    report_finish(report);
    tool_note(text_string(&report->notes));
    fputs(text_string(&report->out), stdout);
}
