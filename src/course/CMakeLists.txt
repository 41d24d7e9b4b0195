ortholap_library(course USES track geo io PRIVATE pugixml::pugixml Eigen3::Eigen)
