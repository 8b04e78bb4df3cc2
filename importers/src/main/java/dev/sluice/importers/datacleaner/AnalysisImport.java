package dev.sluice.importers.datacleaner;

import dev.sluice.importers.ImportedJob;

/**
 * What all parts of one import share.
 *
 * @param ids those of the steps
 */
record AnalysisImport(
    String name,
    ImportedJob job,
    AnalysisHome home,
    AnalysisDatastores datastores,
    AnalysisNames ids) {}
