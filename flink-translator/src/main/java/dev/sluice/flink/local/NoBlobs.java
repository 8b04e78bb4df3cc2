package dev.sluice.flink.local;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.blob.JobPermanentBlobService;
import org.apache.flink.runtime.blob.PermanentBlobKey;
import org.apache.flink.runtime.blob.TaskExecutorBlobService;
import org.apache.flink.runtime.blob.TransientBlobService;

/** Stands in for the BLOB server. Within one process no jar or large message has to be fetched. */
final class NoBlobs implements TaskExecutorBlobService, JobPermanentBlobService {
  @Override
  public JobPermanentBlobService getPermanentBlobService() {
    return this;
  }

  @Override
  public TransientBlobService getTransientBlobService() {
    throw new UnsupportedOperationException("the embedded engine stores no BLOBs");
  }

  @Override
  public File getFile(JobID job, PermanentBlobKey key) throws IOException {
    throw new FileNotFoundException("the embedded engine stores no BLOBs");
  }

  @Override
  public int getPort() {
    return -1;
  }

  @Override
  public void setBlobServerAddress(InetSocketAddress unused) {}

  @Override
  public void registerJob(JobID job) {}

  @Override
  public void releaseJob(JobID job) {}

  @Override
  public void close() {}
}
