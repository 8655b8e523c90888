//! The module that is fetched for setting, other formats and printing.

mod exports;

use engine::web::respond_to_editor as respond;
