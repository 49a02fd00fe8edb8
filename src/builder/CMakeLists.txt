larder_add_module(builder
    SOURCES batch.cpp build.cpp bundle_writer.cpp cache.cpp catalog_writer.cpp content_reader.cpp encoder.cpp
            file_syncs.cpp layout.cpp one_file_writer.cpp output_folder.cpp output_guard.cpp packed_bundle.cpp
            packer.cpp pipeline.cpp tools.cpp
    PUBLIC larder::content larder::pack
    LIBRARIES zstd lz4)
