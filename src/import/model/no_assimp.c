/* What a build without Assimp says of the models that need it. */
#include "import/model/assimp.h"

ng_status ng_read_with_assimp(ng_scene *scene, source *from, model_format format, skip_list *skip, triangle_list *into,
                              model_tree *tree) {
    (void)scene;
    (void)format;
    (void)skip;
    (void)into;
    (void)tree;
    return SOURCE_FAIL(from, WHOLE_FILE,
                       "this navgrid was built without Assimp, which reads glTF, GLB, FBX, DAE and STL; install it "
                       "(libassimp-dev) and build with -Dmodels=enabled, or export the model as OBJ");
}
