ortholap_library(course USES cars sim land tiles logs track geo io jobs PRIVATE pugixml::pugixml Eigen3::Eigen)
