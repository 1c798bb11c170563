/* A file from Chrome's Recorder. The playbook that it becomes has no mistakes. */
#include "runner/import.h"
#include "schema/writer.h"
#include "tests/fuzz/fuzz.h"

void fuzz(char *input, G_GNUC_UNUSED size_t length)
{
    json_auto_t *recording = json_loads(input, 0, NULL), *losses = json_array();

    if (!json_array_size(json_object_get(recording, "steps")))
        return;
    json_auto_t *playbook = import_recording(recording, losses);

    if (!json_array_size(json_object_get(playbook, "steps")))
        return;
    g_autofree char *text = playbook_text(playbook);
    g_autofree char *path = fuzz_file("imported.yaml", text, strlen(text));

    g_assert_true(passes_check(path));
}
