/* The headings under which help and the reference list the actions. */
#pragma once

#define PAGES_FAMILY "Going to pages"
#define POINTING_FAMILY "Pointing"
#define FORMS_FAMILY "Forms and keys"
#define CHECKING_FAMILY "Checking"
#define VALUES_FAMILY "Values"
#define EXTRACTING_FAMILY "Extracting"
#define SURROUNDINGS_FAMILY "The network and the surroundings"
#define FILES_FAMILY "Files and pictures"
#define TABS_FAMILY "Tabs and windows"
#define POLICIES_FAMILY "Policies"
#define BLOCKS_FAMILY "Structure"
