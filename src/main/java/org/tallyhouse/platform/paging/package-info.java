/** Pages of lists, and the cursors that lead from one page to the next. */
package org.tallyhouse.platform.paging;
