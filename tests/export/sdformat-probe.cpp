/* Shows the tests what Gazebo's parser makes of a file, as SDF; or its errors. With a second
 * argument it lists the links and joints of the model, in the model's frame. It shares no code with
 * Mortise.
 *
 *   sdformat-probe FILE [list] */
#include <sdf/Joint.hh>
#include <sdf/JointAxis.hh>
#include <sdf/Link.hh>
#include <sdf/Model.hh>
#include <sdf/Root.hh>

#include <initializer_list>
#include <iostream>

namespace
{

void
print (std::initializer_list<double> numbers)
{
  for (const double number : numbers)
    std::cout << '\t' << number;
}

void
list_link (const sdf::Link *link)
{
  auto pose = link->RawPose ();

  link->SemanticPose ().Resolve (pose, "__model__");

  auto body = link->Inertial ();

  body.SetPose (pose * body.Pose ());
  std::cout << "link\t" << link->Name ();
  print ({ pose.X (), pose.Y (), pose.Z (), pose.Rot ().X (), pose.Rot ().Y (), pose.Rot ().Z (),
           pose.Rot ().W () });
  print ({ body.MassMatrix ().Mass (), body.Pose ().X (), body.Pose ().Y (), body.Pose ().Z () });
  for (std::size_t i = 0; i < 9; i++)
    print ({ body.Moi () (i / 3, i % 3) });
  std::cout << '\n';
}

void
list_joint (const sdf::Joint *joint)
{
  const sdf::JointAxis *axis = joint->Type () != sdf::JointType::FIXED ? joint->Axis () : nullptr;
  auto pose = joint->RawPose ();
  auto direction = pose.Pos ();
  std::string parent;
  std::string child;

  joint->SemanticPose ().Resolve (pose, "__model__");
  joint->ResolveParentLink (parent);
  joint->ResolveChildLink (child);
  std::cout << "joint\t" << joint->Name () << '\t' << parent << '\t' << child;
  if (axis != nullptr) {
    axis->ResolveXyz (direction, "__model__");
    std::cout << (joint->Type () == sdf::JointType::PRISMATIC ? "\tslides" : "\tturns");
    print ({ pose.X (), pose.Y (), pose.Z (), direction.X (), direction.Y (), direction.Z () });
    print ({ axis->Lower (), axis->Upper (), 0 });
  }
  std::cout << '\n';
}

} // namespace

int
main (int argc, char **argv)
{
  sdf::Root root;

  if (argc < 2)
    return 2;

  const sdf::Errors errors = root.Load (argv[1]);

  for (const sdf::Error &error : errors)
    std::cerr << error.Message () << '\n';
  if (!errors.empty ())
    return 1;

  const sdf::Model *model = argc > 2 ? root.Model () : nullptr;

  std::cout.precision (17);
  if (model == nullptr)
    std::cout << root.Element ()->ToString ("");
  for (uint64_t i = 0; model != nullptr && i < model->LinkCount (); i++)
    list_link (model->LinkByIndex (i));
  for (uint64_t i = 0; model != nullptr && i < model->JointCount (); i++)
    list_joint (model->JointByIndex (i));
  return 0;
}
