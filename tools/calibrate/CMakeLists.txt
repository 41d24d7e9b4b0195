# For developers: it needs reference telemetry, and is not installed.
ortholap_program(ortholap-calibrate cli course laps draw Eigen3::Eigen)
