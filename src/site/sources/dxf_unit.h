// The unit that a DXF file states, which GDAL 3.6 does not report.
#ifndef THRONG_SITE_SOURCES_DXF_UNIT_H
#define THRONG_SITE_SOURCES_DXF_UNIT_H

// In metres; 0 if it states none.
double dxf_stated_unit(const char *path);

#endif
