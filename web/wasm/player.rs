//! The module that play needs. It reads only `.pz` text, and has no fonts.

mod exports;

use engine::web::respond_to_player as respond;
