#include "app/launch/launch.hpp"

int main(int argc, char** argv) { return ortholap::app::launch(argc, argv); }
