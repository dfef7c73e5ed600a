/** The Archive Service, which stores and serves batches, and its client for another server's. */
package org.tallyhouse.archive.service;
