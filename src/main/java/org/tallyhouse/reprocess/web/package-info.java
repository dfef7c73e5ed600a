/** The REST resource for reprocess errors. */
package org.tallyhouse.reprocess.web;
