// What each feature of a drawing or a GIS file is for.
#ifndef THRONG_SITE_PLAN_ROLES_H
#define THRONG_SITE_PLAN_ROLES_H

#include "site/features.h"
#include "site/request.h"

typedef LIST(const SiteFeature *) FeatureList;

// Starts zeroed.
typedef struct {
    FeatureList of[LAYER_ROLE_COUNT];
    FeatureList osm; // which its tags describe
} FeatureRoles;

// `has_ground` says that a raster can stand in for a walkable layer. Fails, with a list of the
// layers, where it would have to guess the floor.
MUST_USE bool roles_assign(FeatureRoles *roles, const SiteRequest *request,
                           const SiteFeatures *features, bool has_ground, SiteWork *work,
                           Error *error);
void roles_free(FeatureRoles *roles);

// Whether one of the feature's names or kinds has one of the words, which have spaces between.
bool feature_is_called(const SiteFeature *feature, const char *words);

#endif
