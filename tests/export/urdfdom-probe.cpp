/* Shows the tests what urdfdom makes of a file: a row of a key and its values for each fact, with
 * tabs between them. It shares no code with Mortise.
 *
 *   urdfdom-probe FILE */
#include <urdf_parser/urdf_parser.h>

#include <initializer_list>
#include <iostream>

namespace
{

void
show (const std::string &key, std::initializer_list<double> values)
{
  std::cout << key;
  for (const double value : values)
    std::cout << '\t' << value;
  std::cout << '\n';
}

void
show_text (const std::string &key, const std::string &text)
{
  std::cout << key << "\t'" << text << "'\n";
}

/* Two turned axes tell the rotation, whichever way round its quaternion is. */
void
show_pose (const std::string &key, const urdf::Pose &pose)
{
  const urdf::Vector3 x = pose.rotation * urdf::Vector3 (1, 0, 0);
  const urdf::Vector3 y = pose.rotation * urdf::Vector3 (0, 1, 0);

  show (key + "/origin",
        { pose.position.x, pose.position.y, pose.position.z, x.x, x.y, x.z, y.x, y.y, y.z });
}

void
show_material (const std::string &key, const urdf::Material &material)
{
  show (key + "/colour",
        { material.color.r, material.color.g, material.color.b, material.color.a });
  show_text (key + "/texture", material.texture_filename);
}

template <typename Shape>
void
show_shape (const std::string &key, const Shape &shape)
{
  const urdf::Geometry *geometry = shape.geometry.get ();

  show_text (key + "/name", shape.name);
  show_pose (key, shape.origin);

  if (const auto *box = dynamic_cast<const urdf::Box *> (geometry))
    show (key + "/box", { box->dim.x, box->dim.y, box->dim.z });
  else if (const auto *cylinder = dynamic_cast<const urdf::Cylinder *> (geometry))
    show (key + "/cylinder", { cylinder->radius, cylinder->length });
  else if (const auto *sphere = dynamic_cast<const urdf::Sphere *> (geometry))
    show (key + "/sphere", { sphere->radius });
  else
    show (key + "/mesh", {});
}

void
show_link (const urdf::Link &link)
{
  const std::string key = "link/" + link.name;

  show (key, {});
  if (const auto &mass = link.inertial) {
    show_pose (key + "/inertial", mass->origin);
    show (key + "/inertial",
          { mass->mass, mass->ixx, mass->iyy, mass->izz, mass->ixy, mass->ixz, mass->iyz });
  }

  for (size_t i = 0; i < link.visual_array.size (); i++) {
    const urdf::Visual &visual = *link.visual_array[i];
    const std::string own = key + "/visual/" + std::to_string (i);

    show_shape (own, visual);
    show_text (own + "/material", visual.material_name);
    if (visual.material)
      show_material (own, *visual.material);
  }

  for (size_t i = 0; i < link.collision_array.size (); i++)
    show_shape (key + "/collision/" + std::to_string (i), *link.collision_array[i]);
}

void
show_joint (const urdf::Joint &joint)
{
  const std::string key = "joint/" + joint.name;

  show (key + "/type", { static_cast<double> (joint.type) });
  show_text (key + "/parent", joint.parent_link_name);
  show_text (key + "/child", joint.child_link_name);
  show_pose (key, joint.parent_to_joint_origin_transform);
  show (key + "/axis", { joint.axis.x, joint.axis.y, joint.axis.z });

  if (const auto &limits = joint.limits)
    show (key + "/limit", { limits->lower, limits->upper, limits->effort, limits->velocity });
  if (const auto &dynamics = joint.dynamics)
    show (key + "/dynamics", { dynamics->damping, dynamics->friction });
  if (const auto &safety = joint.safety)
    show (key + "/safety", { safety->soft_lower_limit, safety->soft_upper_limit, safety->k_position,
                             safety->k_velocity });
  if (joint.calibration && joint.calibration->rising)
    show (key + "/rising", { *joint.calibration->rising });
  if (joint.calibration && joint.calibration->falling)
    show (key + "/falling", { *joint.calibration->falling });

  if (const auto &mimic = joint.mimic) {
    show_text (key + "/leader", mimic->joint_name);
    show (key + "/mimic", { mimic->multiplier, mimic->offset });
  }
}

} // namespace

int
main (int argc, char **argv)
{
  const auto model = argc > 1 ? urdf::parseURDFFile (argv[1]) : nullptr;

  if (!model)
    return 1;

  std::cout.precision (17);
  show_text ("name", model->getName ());
  for (const auto &material : model->materials_)
    show_material ("material/" + material.first, *material.second);
  for (const auto &link : model->links_)
    show_link (*link.second);
  for (const auto &joint : model->joints_)
    show_joint (*joint.second);
  return 0;
}
